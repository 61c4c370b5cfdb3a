/**
 * The keyboard's way around the table. Each `data-group` is one stop for Tab, and the arrow keys
 * move within it: in two directions if it has `data-columns`.
 */

import { shortcut } from "../keys.js";

const ACROSS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);
const DOWN = new Map([
  ["ArrowUp", -1],
  ["ArrowDown", 1],
]);

/** @param {Element} group */
const buttonsIn = (group) => [...group.querySelectorAll("button")];

/** @param {HTMLElement} element */
const isNext = (element) => element.dataset.state === "next" && element.offsetParent !== null;

export class Keyboard {
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("focusin", () => this.placeTabStops());
    root.addEventListener("keydown", (event) => {
      if (!this.#moveInGroup(event)) return;
      event.preventDefault();
      // In a replay, the page would take the same key for a step.
      event.stopPropagation();
    });
  }

  /** Each group's stop is its focused button, or else one that can be picked. */
  placeTabStops() {
    for (const group of this.#root.querySelectorAll("[data-group]")) {
      const buttons = buttonsIn(group);
      const focused = buttons.find((button) => button === document.activeElement);
      const stop = focused ?? buttons.find(isNext) ?? buttons[0];
      for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
    }
  }

  /**
   * Runs a redraw, after which the focus is at the same place in its group as before.
   * @param {() => void} redraw
   */
  keepFocus(redraw) {
    const focused = /** @type {HTMLButtonElement} */ (document.activeElement);
    const group = this.#root.contains(focused) ? focused.closest("[data-group]") : null;
    const place = group ? buttonsIn(group).indexOf(focused) : -1;
    redraw();
    if (group && !focused.isConnected) {
      const buttons = buttonsIn(group);
      buttons[Math.min(place, buttons.length - 1)]?.focus({ preventScroll: true });
    }
    this.placeTabStops();
  }

  /**
   * Moves to the next thing that can be picked, going round.
   * @returns {boolean} Whether there is one.
   */
  focusNext(step = 1) {
    const buttons = buttonsIn(this.#root);
    if (step < 0) buttons.reverse();
    const place = buttons.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    const next = [...buttons.slice(place + 1), ...buttons].find(isNext);
    next?.focus();
    return Boolean(next);
  }

  /** @param {HTMLElement} picked After it, the focus goes on if its own group has no more. */
  goOnFrom(picked) {
    if (!picked.closest("[data-group]")?.querySelector('[data-state="next"]')) this.focusNext();
  }

  /** @param {KeyboardEvent} event One that no group used. */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (shortcut(event) === "N") return this.focusNext(event.shiftKey ? -1 : 1);
    return ACROSS.has(event.key) && this.focusNext(ACROSS.get(event.key));
  }

  /** @param {KeyboardEvent} event */
  #moveInGroup({ key, target, ctrlKey, metaKey, altKey }) {
    const group = target instanceof HTMLButtonElement && target.closest("[data-group]");
    if (!(group instanceof HTMLElement) || ctrlKey || metaKey || altKey) return false;
    const buttons = buttonsIn(group);
    const place = buttons.indexOf(/** @type {HTMLButtonElement} */ (target));
    const columns = Number(group.dataset.columns ?? 0);
    const rowLength = columns || buttons.length;
    const rowStart = place - (place % rowLength);
    const inRow = (/** @type {number} */ index) =>
      Math.max(rowStart, Math.min(rowStart + rowLength - 1, index));
    let wanted;
    if (ACROSS.has(key)) wanted = inRow(place + (ACROSS.get(key) ?? 0));
    else if (DOWN.has(key)) wanted = place + (DOWN.get(key) ?? 0) * (columns || 1);
    else if (key === "Home") wanted = rowStart;
    else if (key === "End") wanted = inRow(buttons.length);
    else return false;
    buttons[wanted]?.focus();
    return true;
  }
}
