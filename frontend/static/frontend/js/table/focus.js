/** Keeps the keyboard's place at a table, whose controls come and go as the game moves on. */

/** If the focused element disappears, the focus moves to the first of these that is visible. */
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

  /** Call this after a redraw, which would otherwise lose the focus and a screen reader's place. */
  rescue() {
    const holder = this.#holder;
    if (!holder || isShowing(holder)) return;
    this.#holder = null;
    if (document.activeElement === holder || document.activeElement === document.body) this.#move();
  }

  /** Moves the focus from the board to the result, unless the player is typing in the chat. */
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
