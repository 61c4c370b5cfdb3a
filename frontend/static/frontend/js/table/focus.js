/** Keeps the keyboard's place at a table, whose controls come and go as the game moves on. */

/** Where the focus goes when its holder has gone: the first of these that is showing. */
const REFUGES = [".table-result", ".ready-check", ".table-board", ".table-bar"];

export class FocusKeeper {
  #root;
  /** @type {Element | null} What last had the focus within the table. */
  #holder = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("focusin", () => {
      this.#holder = document.activeElement;
    });
  }

  /** Call after a change. A browser would drop the focus, and a screen reader its place. */
  rescue() {
    const holder = this.#holder;
    if (!holder || isShowing(holder)) return;
    this.#holder = null;
    if (document.activeElement === holder || document.activeElement === document.body) this.#move();
  }

  /** Leads from the board to the result. Someone who is typing in the chat is left there. */
  leaveBoard() {
    if (this.#root.querySelector(".table-board")?.contains(document.activeElement)) this.#move();
  }

  #move() {
    const places = REFUGES.map((selector) => this.#root.querySelector(selector));
    const place = places.find((element) => element && isShowing(element));
    if (!(place instanceof HTMLElement)) return;
    place.tabIndex = -1;
    place.focus({ preventScroll: true });
  }
}

/** @param {Element} element */
function isShowing(element) {
  return element.getClientRects().length > 0;
}
