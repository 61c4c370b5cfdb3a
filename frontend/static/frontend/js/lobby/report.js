/**
 * The dialog in which a player reports or blocks another. A button opens it with
 * `data-report="SESSION"`, and `data-user` and `data-name` if it means one player there.
 */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { api, myId } from "../api.js";
import { openDialog } from "../table/dialogs.js";

const NOTE_LENGTH = 1000;

/**
 * @typedef {object} Subject
 * @property {{id: number, name: string}} user
 * @property {string | null} [session]
 * @property {{id: number, text: string}} [message]
 */

const reasons = () => ({
  abuse: gettext("Insults or harassment"),
  spam: gettext("Spam"),
  cheating: gettext("Cheating"),
  stalling: gettext("Stalling"),
  name: gettext("Offensive name"),
  other: gettext("Something else"),
});

/** @param {Subject} subject */
export function openReport(subject) {
  const { user, message } = subject;
  const dialog = openDialog(
    document.body,
    user.name,
    h(
      "div",
      { class: "report" },
      message && h("blockquote", {}, h("bdi", {}, message.text)),
      reportForm(subject),
      blockSwitch(user),
    ),
  );
  dialog.querySelector("input")?.focus();
}

/** @param {Subject} subject */
function reportForm({ user, session, message }) {
  const problem = problemLine();
  const send = h("button", { class: "button primary wide" }, gettext("Send report"));
  const note = h("textarea", { class: "input", rows: 2, maxlength: NOTE_LENGTH });
  const choices = Object.entries(reasons()).map(([value, label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "reason", value, required: true }),
      h("span", {}, label),
    ),
  );
  const question = message ? gettext("Report this message for") : gettext("Report this player for");
  const evidence = gettext("The moderators get this table’s chat, and any text typed in the game.");

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const reason = new FormData(form).get("reason");
    const report = { user: user.id, session, message: message?.id, reason, note: note.value };
    await attempt(send, problem, async () => {
      await api("reports/", report);
      const thanks = gettext("Thank you. A moderator will look at your report.");
      const done = h("p", { class: "notice", role: "status", tabindex: -1 }, thanks);
      form.replaceWith(done);
      done.focus();
    });
  }

  /** @type {HTMLFormElement} */
  const form = h(
    "form",
    { onsubmit },
    h(
      "fieldset",
      { class: "field" },
      h("legend", {}, question),
      h("div", { class: "choices" }, choices),
    ),
    h("div", { class: "field" }, h("label", {}, gettext("What happened? (optional)"), note)),
    session ? h("p", { class: "muted report-evidence" }, evidence) : null,
    problem,
    send,
  );
  return form;
}

/** @param {Subject["user"]} user */
function blockSwitch(user) {
  let blocked = false;
  const problem = problemLine();
  const effect = h("p", { class: "muted", role: "status" });
  const button = h("button", { type: "button", class: "button danger", onclick: toggle });

  /** @param {boolean} now */
  function show(now) {
    blocked = now;
    button.textContent = blocked ? gettext("Unblock") : gettext("Block");
    effect.textContent = blocked
      ? gettext("You have blocked %(name)s.", { name: user.name })
      : gettext("Blocking hides their chat and keeps you out of each other’s new games.");
  }

  function toggle() {
    void attempt(button, problem, async () => {
      if (blocked) await api(`blocks/${user.id}/`, {}, "DELETE");
      else await api("blocks/", { user: user.id });
      show(!blocked);
      document.dispatchEvent(new CustomEvent("blocks", { detail: { user: user.id, blocked } }));
    });
  }

  show(false);
  api(`blocks/?user=${user.id}`).then(
    ({ results }) => results.length && show(true),
    // Blocking twice does no harm, so the button can stay as it is.
    () => {},
  );
  return h("div", { class: "report-block" }, effect, button, problem);
}

/** @param {string} session */
async function choosePlayer(session) {
  const title = gettext("Report or block");
  /** @type {{user: number | null, name: string}[]} */
  let seats;
  try {
    seats = (await api(`sessions/${session}/`)).seats;
  } catch (error) {
    openDialog(document.body, title, h("p", {}, /** @type {Error} */ (error).message));
    return;
  }
  const others = seats.flatMap(({ user, name }) =>
    user && user !== myId() ? [{ id: user, name }] : [],
  );
  if (others.length === 1 && others[0]) return openReport({ user: others[0], session });
  const buttons = others.map((user) => {
    const onclick = () => {
      dialog.close();
      openReport({ user, session });
    };
    return h("button", { class: "button", onclick }, h("bdi", {}, user.name));
  });
  const nobody = gettext("No other player is at this table.");
  const choice = h("div", { class: "actions" }, buttons.length ? buttons : nobody);
  const dialog = openDialog(document.body, title, choice);
}

function problemLine() {
  return h("p", { class: "report-problem", role: "alert" });
}

/**
 * Runs one request at a time for a button. Disabling the button would lose the keyboard's focus.
 * @param {HTMLElement} button
 * @param {HTMLElement} problem
 * @param {() => Promise<void>} request
 */
async function attempt(button, problem, request) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  problem.textContent = "";
  try {
    await request();
  } catch (error) {
    problem.textContent = /** @type {Error} */ (error).message;
  }
  button.removeAttribute("aria-busy");
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-report]");
  if (!(button instanceof HTMLElement)) return;
  const { report: session = "", user, name = "" } = button.dataset;
  if (user) openReport({ user: { id: Number(user), name }, session });
  else void choosePlayer(session);
});
