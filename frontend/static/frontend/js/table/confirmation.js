/** Holds a move back until the player confirms it, and the setting that turns that on. */

import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { recall, remember } from "../storage.js";

export class Confirmation {
  #description = h("strong");
  #button = h(
    "button",
    { class: "button primary", onclick: () => this.#confirm() },
    gettext("Confirm"),
  );
  element = h(
    "div",
    {
      class: "table-confirm card",
      role: "group",
      "aria-label": gettext("Confirm your move"),
      hidden: true,
      onkeydown: (event) => {
        // A key that is held down to make the move must not confirm it too.
        if (event.repeat) event.preventDefault();
        if (event.key === "Escape") this.cancel();
      },
    },
    h("p", { role: "status" }, this.#description),
    this.#button,
    h("button", { class: "button", onclick: () => this.cancel() }, gettext("Cancel")),
  );
  #checkbox = h("input", { type: "checkbox" });
  setting = h("label", { class: "table-setting" }, this.#checkbox, gettext("Confirm each move"));
  /** @type {{promptId: string, send: () => void, focused: Element | null} | null} */
  #held = null;

  /** @param {boolean} isSlow Slow and live games each have their own setting on this device. */
  constructor(isSlow) {
    const key = isSlow ? "confirm-slow-moves" : "confirm-live-moves";
    this.#checkbox.checked = recall(key, isSlow && matchMedia("(pointer: coarse)").matches);
    this.#checkbox.onchange = () => remember(key, this.#checkbox.checked);
  }

  get isOn() {
    return this.#checkbox.checked;
  }

  /**
   * Asks about a move, in place of any that was held before.
   * @param {string} promptId
   * @param {string} description
   * @param {() => void} send
   */
  hold(promptId, description, send) {
    const isFocusHere = this.element.contains(document.activeElement);
    const focused = isFocusHere ? (this.#held?.focused ?? null) : document.activeElement;
    this.#held = { promptId, send, focused };
    this.element.hidden = false;
    setText(this.#description, description);
    // The board is redrawn after this call, and may take the focus as it is.
    queueMicrotask(() => this.#button.focus({ preventScroll: true }));
  }

  /** @param {(promptId: string) => boolean} isOpen A prompt may be answered from another device. */
  dropUnless(isOpen) {
    if (this.#held && !isOpen(this.#held.promptId)) this.cancel();
  }

  #confirm() {
    const send = this.#held?.send;
    this.cancel();
    send?.();
  }

  /** Any use of the board cancels, since it may then show another move than the one held. */
  cancel() {
    const focused = this.element.contains(document.activeElement) && this.#held?.focused;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    this.#held = null;
    this.element.hidden = true;
  }
}
