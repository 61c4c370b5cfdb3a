/** The deck editor. */

import { setText } from "/static/games/engine/board/dom.js";
import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { cardName } from "/static/games/skirmish/board/card/card.js";
import { mountCollection } from "./collection.js";
import { asText, forgetSavedDraft, isSame, keepDraft, keptDraft, noteSaving } from "./draft.js";
import { byId, enableDialogs } from "./page.js";
import { mountSummary } from "./summary.js";
import { enableExport, enableImport } from "./transfer.js";

/** @typedef {import("./draft.js").Draft} Draft */

const SAVE_TIMEOUT_MS = 5000;

/**
 * @type {{key: string, isSaved: boolean, opened: Draft, refused: Draft | null,
 *   limits: import("./draft.js").Limits}}
 */
const { key, isSaved, opened, refused, limits } = JSON.parse(
  byId("deck-start", HTMLElement).textContent ?? "",
);
const nameField = byId("deck-name", HTMLInputElement);
const note = byId("note", HTMLElement);
const saveButton = byId("save", HTMLButtonElement);

let draft = opened;
let isLegal = false;
let submittedAt = -Infinity;

const showCollection = mountCollection(limits, (name, by) => {
  const count = (draft.cards[name] ?? 0) + by;
  note.querySelector("button")?.setAttribute("disabled", "");
  edit({ ...draft, cards: { ...draft.cards, [name]: count } });
  const values = { name: cardName(name), count };
  byId("announcer", HTMLElement).textContent = gettext("%(name)s: %(count)s in the deck.", values);
});
const showSummary = mountSummary(limits, (legal) => {
  isLegal = legal;
  showSavedState();
});

/** @param {Draft} next */
function edit(next) {
  draft = next;
  keepDraft(key, isSame(draft, opened) ? null : { ...draft, base: opened });
  if (nameField.value !== draft.name) nameField.value = draft.name;
  byId("deck-text", HTMLInputElement).value = asText(draft.cards);
  showCollection(draft.cards);
  showSummary(draft.cards);
  showSavedState();
}

function showSavedState() {
  const isCurrent = isSaved && isSame(draft, opened);
  const state = isCurrent ? gettext("Saved") : gettext("Not saved yet");
  setText(byId("saved-state", HTMLElement), state);
  document.getElementById("play")?.toggleAttribute("hidden", !(isCurrent && isLegal));
}

/**
 * Replaces the whole deck, and shows a message with an Undo button.
 * @param {Draft} next
 * @param {string} message
 * @param {string} undoLabel
 */
function replace(next, message, undoLabel) {
  const before = draft;
  const undo = byId("undo", HTMLButtonElement);
  edit(next);
  note.hidden = undo.disabled = false;
  byId("note-text", HTMLElement).textContent = message;
  undo.textContent = undoLabel;
  undo.onclick = () => {
    edit(before);
    note.hidden = true;
    nameField.focus();
  };
}

enableDialogs();
enableExport(() => asText(draft.cards));
enableImport(limits.fileBytes, ({ name: title, cards }, fileName) => {
  const count = Object.values(cards).reduce((sum, copies) => sum + copies, 0);
  const said = [ngettext("Imported %(count)s card.", "Imported %(count)s cards.", count)];
  if (title) said.push(gettext("“%(title)s” was read as a title, not as a card.", { title }));
  replace({ name: draft.name || title || fileName, cards }, said.join(" "), gettext("Undo"));
});
nameField.addEventListener("input", () => edit({ ...draft, name: nameField.value }));

byId("deck-form", HTMLFormElement).addEventListener("submit", (event) => {
  if (event.submitter !== saveButton) return;
  // A double click would save a new deck twice.
  if (performance.now() - submittedAt < SAVE_TIMEOUT_MS) return event.preventDefault();
  submittedAt = performance.now();
  noteSaving(key);
});

// Warn before leaving only if the browser could not store the draft.
addEventListener("beforeunload", (event) => {
  const isSaving = performance.now() - submittedAt < SAVE_TIMEOUT_MS;
  if (!isSaving && !isSame(draft, opened) && !keptDraft(key)) event.preventDefault();
});

if (location.hash === "#saved") forgetSavedDraft();
if (location.hash === "#import") byId("import-dialog", HTMLDialogElement).showModal();
history.replaceState(null, "", location.pathname + location.search);

const kept = keptDraft(key);
if (refused || !kept || isSame(kept, opened)) edit(refused ?? opened);
else if (!isSaved || (kept.base && isSame(kept.base, opened))) {
  replace(kept, gettext("Your unsaved changes are back."), gettext("Discard them"));
} else {
  draft = kept;
  const warning = gettext("This browser has unsaved changes that are older than the saved deck.");
  replace(opened, warning, gettext("Use them instead"));
  // They stay until the deck is edited, so that a reload does not lose them.
  keepDraft(key, kept);
}
