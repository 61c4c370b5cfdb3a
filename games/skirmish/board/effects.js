/** How each event looks and sounds as it happens. */

import { h, reducedMotion } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { cardFace } from "./card/card.js";
import { middle } from "./line.js";
import { describe } from "./words.js";

/** How long each moment stays for a person to take it in, in milliseconds. */
const PACE = { reveal: 900, step: 450, brief: 260, sweep: 110, news: 1000, round: 2000 };
const ARRIVE = { opacity: [0, 1], scale: [1.5, 1] };
const LEAVE = { opacity: [1, 0], scale: [1, 0.5], rotate: ["0deg", "14deg"] };
const SHAKE = { translate: ["0", "-4px", "4px", "-2px", "0"] };
const SWELL = { scale: [1, 1.15, 1] };
const FLASH = { filter: ["none", "brightness(1.9)", "none"] };

/**
 * @param {HTMLElement} board
 * @param {HTMLElement} field
 * @param {import("../../engine/board/contract.js").Host} host
 */
export function effects(board, field, host) {
  /** Whether the rows are being cleared after a round. That is not animated card by card. */
  let sweeping = false;

  /** @param {{id: number} | undefined} card */
  const buttonOf = (card) => board.querySelector(`.sk-card[data-id="${Number(card?.id)}"]`);

  /**
   * @param {Element | null | undefined} element
   * @param {PropertyIndexedKeyframes} keyframes
   * @param {number} duration
   */
  function move(element, keyframes, duration) {
    if (!reducedMotion()) element?.animate(keyframes, { duration, easing: "ease-out" });
  }

  /**
   * Scrolls a long row to a card, and leaves the page where it is.
   * @param {{id: number} | undefined} card
   */
  function reach(card) {
    const button = buttonOf(card);
    const line = button?.parentElement;
    if (button && line) line.scrollLeft += middle(button) - middle(line);
    return button;
  }

  /**
   * @param {{id: number}} card
   * @param {string} text
   * @param {boolean} [harm]
   */
  function float(card, text, harm = false) {
    const button = reach(card);
    if (!button) return;
    const [box, frame] = [button.getBoundingClientRect(), field.getBoundingClientRect()];
    const style = `left: ${middle(button) - frame.left}px; top: ${box.bottom - 14 - frame.top}px`;
    const attributes = { class: harm ? "sk-float sk-harm" : "sk-float", "aria-hidden": true };
    field.append(h("span", { ...attributes, style }, text));
    move(button, harm ? SHAKE : SWELL, PACE.brief);
    host.sound(harm ? "hit" : "score");
  }

  /** @param {(Node | string | null)[]} content */
  function banner(...content) {
    field.append(h("div", { class: "sk-banner", "aria-hidden": true }, content));
  }

  function clear() {
    for (const effect of field.querySelectorAll(".sk-banner, .sk-float")) effect.remove();
  }

  /**
   * Animates one event. It is a generator that yields each pause.
   * @param {import("../../engine/board/contract.js").GameEvent} event
   * @param {() => void} apply Shows the board as the event leaves it.
   * @returns {Generator<number>}
   */
  function* script(event, apply) {
    const { kind, card } = event;
    if (kind === "play" && event.seat !== host.seat) {
      banner(cardFace(card));
      yield PACE.reveal;
      clear();
    } else if (kind === "destroy") {
      const pause = sweeping ? PACE.sweep : PACE.brief;
      move(reach(card), LEAVE, pause + 30);
      yield pause;
    }
    apply();
    const mark = markOf(event);
    if (mark) {
      float(card, mark, kind === "damage");
      yield PACE.step;
    } else if (["play", "spawn", "summon", "move", "draw", "redraw"].includes(kind) && card) {
      move(reach(card), ARRIVE, PACE.brief);
      host.sound("place");
      yield kind === "draw" || sweeping ? PACE.sweep : PACE.step;
    } else if (kind === "consume") {
      float(event.victim, gettext("Consumed"), true);
      move(buttonOf(card), SWELL, PACE.step);
      yield PACE.step;
    } else if (kind === "timer") {
      move(reach(card), SWELL, PACE.brief);
      yield PACE.brief;
    } else if ((kind === "weather" || kind === "strike") && !sweeping) {
      const place = `[data-side="${Number(event.side)}"][data-row="${CSS.escape(event.row)}"]`;
      move(field.querySelector(place), FLASH, PACE.step);
      yield PACE.step;
    } else if (["coin", "pass", "rebury", "round_over"].includes(kind)) {
      sweeping = kind === "round_over";
      banner(describe(event, host.players));
      if (sweeping) host.sound(event.winner === 1 - (host.seat ?? Number.NaN) ? "fail" : "score");
      yield sweeping ? PACE.round : PACE.news;
    }
    clear();
  }

  /** Ends whatever is showing, as a frame is drawn. */
  function stop() {
    sweeping = false;
    clear();
  }

  return { script, stop };
}

/**
 * What floats over a card whose numbers change.
 * @param {import("../../engine/board/contract.js").GameEvent} event
 */
function markOf({ kind, amount, blocked }) {
  if (kind === "damage") return blocked ? gettext("Blocked") : `−${amount}`;
  if (kind === "boost") return `+${amount}`;
  if (kind === "armour") return gettext("+%(amount)s armour", { amount });
  return kind === "shield" ? gettext("Shield") : null;
}
