/** A table's "How to play". Against bots alone, the server stops the clock while it is open. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { openDialog } from "./dialogs.js";

export class Help {
  stopsClock = false;
  #isOpen = false;
  #send;

  /** @param {(message: {type: "reading", open: boolean}) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {HTMLElement} parent
   * @param {import("./stage.js").Board | undefined} board
   */
  open(parent, board) {
    const dialog = openDialog(parent, gettext("How to play"), board?.help?.() ?? h("p"));
    dialog.addEventListener("close", () => this.#setOpen(false));
    this.#setOpen(true);
  }

  /** There was no clock to stop before the first frame. */
  playBegan() {
    if (this.#isOpen) this.#setOpen(true);
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.#isOpen = open;
    if (this.stopsClock) this.#send({ type: "reading", open });
  }
}
