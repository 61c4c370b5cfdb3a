/** The Skirmish table. */

import { h } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { shortcut } from "../../engine/board/keys.js";
import { askStrip } from "./ask.js";
import { Choice } from "./choice.js";
import { effects } from "./effects.js";
import { moveFocus, setTabStops } from "./focus.js";
import { help } from "./help.js";
import { inspector } from "./inspector.js";
import { cardAt, showCards } from "./line.js";
import {
  aimQuestion,
  confirmQuestion,
  moveQuestion,
  passQuestion,
  promptQuestion,
  waiting,
} from "./question.js";
import { row } from "./row.js";
import { standing, summary } from "./score.js";
import { after } from "./steps.js";
import { tray } from "./tray.js";
import { describe } from "./words.js";

export { witness } from "./witness.js";

/**
 * @typedef {import("./types.js").Frame} Frame
 * @typedef {import("./types.js").View} View
 * @typedef {import("./ask.js").Action} Action
 */

const FRONT_TO_BACK = /** @type {const} */ (["melee", "ranged", "siege"]);

/**
 * @param {HTMLElement} root
 * @param {import("../../engine/board/contract.js").Host} host
 * @returns {import("../../engine/board/contract.js").Board<View, import("./types.js").Move>}
 */
export function mount(root, host) {
  const near = host.seat ?? 0;
  const rows = [
    ...FRONT_TO_BACK.map((name) => row(host, 1 - near, name, aim)).reverse(),
    ...FRONT_TO_BACK.map((name) => row(host, near, name, aim)),
  ];
  const sides = [1 - near, near].map((seat) => standing(host, seat, () => browse(seat)));
  sides[1].element.classList.add("sk-near-side");
  const piles = tray(host.players, () => browse(null));
  const ask = askStrip(act);
  const field = h("div", { class: "sk-field" }, ...rows.map((one) => one.element), piles.element);
  const hand = h("div", { class: "sk-line sk-hand", role: "group", hidden: host.seat === null });
  hand.ariaLabel = gettext("Your hand");
  const board = h("div", { class: "sk-board", tabindex: -1, onclick: click, onkeydown: keyInside });
  board.append(sides[0].element, field, sides[1].element, ask.element, hand);
  root.replaceChildren(board);
  const reader = inspector(board, () => choice.picked !== null);
  const stage = effects(board, field, host);

  /** @type {View} What is showing: the last frame's view, moved on by the events since. */
  let view;
  let choice = new Choice(null);
  /** @type {number | null} The seat whose piles are open. */
  let browsing = null;
  /** @type {string | null} While a frame's events are being shown, the latest one in words. */
  let happening = null;
  let skipped = false;
  /** @type {Frame["pending"]} */
  let pending;
  /** @type {Frame["standstill"]} */
  let standstill;
  /** Ends the pause that an animation is in. */
  let hurry = () => {};
  let byKeyboard = false;
  let byTouch = false;
  /** Counts redraws, so that an animation can tell when a newer frame has replaced it. */
  let draws = 0;
  board.addEventListener("pointerdown", ({ pointerType }) => {
    byKeyboard = false;
    byTouch = pointerType !== "mouse";
  });

  function render() {
    const hadFocus = board.contains(document.activeElement);
    // A move that is on its way is shown as it was aimed, with its card still picked up.
    const aims = pending ? [pending] : choice.aims;
    const picked = pending ? (pending.card ?? null) : choice.picked;
    const aimed = pending ?? choice.proposed?.move;
    piles.show(view, browsing, choice.kind === "graveyard" ? aims : [], aimed);
    for (const one of rows) {
      one.show(view, aims, aimed);
      one.element.inert = !piles.element.hidden;
    }
    for (const side of sides) side.show(view, view.turn);
    showCards(hand, [...view.offered, ...view.hand], {
      lit: ({ id }) => choice.canPick(id),
      picked,
    });
    for (const place of board.querySelectorAll(".sk-card, .sk-gap")) {
      const isInMove = place.matches(".sk-aimed, [aria-pressed=true]");
      place.toggleAttribute("data-pending", isInMove && pending !== undefined);
    }
    board.dataset.prompt = choice.kind ?? "";
    board.dataset.aim = aims.some((move) => "target" in move) ? "unit" : "";
    showQuestion();
    const focused = document.activeElement;
    if (hadFocus && (!board.contains(focused) || focused?.closest("[hidden], [inert]"))) {
      board.focus({ preventScroll: true });
    }
    setTabStops(board);
    reader.refresh();
  }

  function showQuestion() {
    const card = [...view.offered, ...view.hand].find(({ id }) => id === choice.picked);
    /** @type {Action[]} */
    const actions = choice.canCancel ? ["cancel"] : [];
    if (!choice.id && happening !== null) {
      const detail = gettext("Round %(round)s", { round: view.round });
      ask.show({ title: happening || detail, detail: happening && detail }, ["skip"], false);
    } else if (pending) ask.show({ title: gettext("Sending…"), detail: "" }, [], false);
    else if (!choice.id) ask.show(waiting(view, host.players, standstill), [], false);
    else if (choice.passing) ask.show(passQuestion(view, near), [...actions, "confirm"], true);
    else if (choice.proposed)
      ask.show(confirmQuestion(card, choice.proposed), [...actions, "yes"], true);
    else if (card) {
      if (choice.unaimed) actions.push(choice.kind === "redraw" ? "swap" : "play");
      ask.show(aimQuestion(card, choice.aims), actions, true);
    } else {
      const ways = /** @type {const} */ (["keep", "pass"]).filter((way) => choice.find(way));
      ask.show(promptQuestion(view, near), ways, true);
    }
  }

  /** Moves the focus to where the next choice is made. */
  function lead() {
    if (!byKeyboard) return;
    const places = [".sk-tray .sk-lit", ".sk-row .sk-lit", ".sk-hand .sk-lit"];
    if (choice.unaimed) places.unshift(".sk-ask .primary:not([hidden])");
    const next = places.map((place) => board.querySelector(place)).find(Boolean);
    if (next instanceof HTMLElement) next.focus();
    setTabStops(board);
  }

  /** @param {number | null} seat */
  function browse(seat) {
    const opener = sides[browsing === near ? 1 : 0].element.querySelector("button");
    browsing = seat === browsing ? null : seat;
    render();
    (browsing === null ? opener : piles.closer)?.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  function click(event) {
    // A click from a key or a screen reader has a click count of 0.
    byKeyboard = event.detail === 0;
    const found = cardAt(event.target);
    if (!found) return;
    const { id } = found.card;
    const move = choice.aims.find(({ target }) => target === id);
    if (move) aim(move, true, found.card);
    else if (choice.canPick(id)) {
      choice.toggle(id);
      browsing = null;
      reader.hide();
      render();
      if (choice.picked !== null) lead();
    } else reader.show(found.button);
  }

  /**
   * A touch screen has no hover, so the first tap on a unit only shows its text and asks for
   * confirmation. With a mouse or a keyboard, hovering or focus has shown the text already.
   * @param {import("./types.js").Move} move
   * @param {boolean} onUnits
   * @param {import("./types.js").Card} [unit]
   */
  function aim(move, onUnits, unit) {
    browsing = null;
    if (onUnits && byTouch && !byKeyboard) {
      choice.proposed = { move, unit };
      render();
    } else host.play(move);
  }

  /** @param {Action} action */
  function act(action) {
    if (action === "skip") {
      skipped = true;
      hurry();
    } else if (action === "pass") {
      choice.askToPass();
      render();
      ask.button("confirm")?.focus({ preventScroll: true });
    } else if (action === "cancel") {
      const from = choice.passing ? ask.button("pass") : hand.querySelector("[aria-pressed=true]");
      choice.cancel();
      render();
      if (from instanceof HTMLElement) from.focus({ preventScroll: true });
    } else {
      const plain = action === "confirm" ? "pass" : "keep";
      const move =
        choice.proposed?.move ?? (choice.picked === null ? choice.find(plain) : choice.unaimed);
      if (move) host.play(move, { isConfirmed: Boolean(choice.proposed || choice.passing) });
    }
  }

  /** @param {Frame} frame */
  function draw(frame) {
    draws += 1;
    view = frame.outcome ? { ...frame.view, phase: "over", turn: null } : frame.view;
    ({ standstill, pending } = frame);
    happening = null;
    skipped = false;
    stage.stop();
    const isNew = frame.prompt?.id !== choice.id;
    if (isNew) choice = new Choice(frame.prompt);
    if (isNew && view.asking && choice.id) browsing = null;
    render();
    if (isNew && choice.id && board.contains(document.activeElement)) lead();
  }

  /** @param {import("../../engine/board/contract.js").GameEvent} event */
  async function animate(event) {
    if (skipped) return;
    const started = draws;
    happening = describe(event, host.players) ?? happening ?? "";
    const wasPending = pending !== undefined;
    pending = undefined;
    if (wasPending) render();
    else showQuestion();
    const apply = () => {
      view = after(view, event);
      render();
    };
    for (const pause of stage.script(event, apply)) {
      await new Promise((resolve) => {
        hurry = () => resolve(null);
        host.wait(pause).then(hurry);
      });
      if (skipped || draws !== started) return;
    }
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    byKeyboard = true;
    // A held key must not run on through the choices that follow the one it made.
    if (event.repeat && (event.key === "Enter" || event.key === " ")) return true;
    if (event.key === "Escape") {
      if (browsing !== null) browse(null);
      else if (choice.canCancel) act("cancel");
      else if (happening !== null) act("skip");
      else return reader.hide();
      return true;
    }
    if (shortcut(event) === "P" && choice.find("pass")) {
      act("pass");
      return true;
    }
    const aiming = choice.aims.some((move) => "row" in move || "target" in move);
    return moveFocus(board, event.key, aiming && browsing === null);
  }

  /**
   * A replay does not pass keys to its board, so listen here to keep the cards reachable by
   * keyboard.
   * @param {KeyboardEvent} event
   */
  function keyInside(event) {
    const among = event.target instanceof Element && event.target.closest(".sk-line, .sk-tray");
    if (!among || !key(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  return {
    draw,
    animate,
    key,
    help,
    describe: (event) => describe(event, host.players),
    describeMove: (move, frame) => moveQuestion(move, frame.view, host),
    summary: (frame) => summary(host, frame.view),
  };
}
