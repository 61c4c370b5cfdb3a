/** How far the viewer has got in narrowing a prompt's moves down to one. */

/** @typedef {import("./types.js").Move} Move */

export class Choice {
  /** @type {number | null} The card that is picked up. */
  picked = null;
  /** Whether the viewer is being asked if they mean to pass. */
  passing = false;
  /**
   * An aim that the viewer has yet to confirm, and the unit that they tapped.
   * @type {{move: Move, unit?: import("./types.js").Card} | null}
   */
  proposed = null;

  /** @param {import("./types.js").Frame["prompt"]} prompt */
  constructor(prompt) {
    this.id = prompt?.id;
    this.kind = prompt?.kind;
    this.moves = prompt?.moves ?? [];
    const cards = new Set(this.moves.map((move) => move.card));
    /** Whether exactly one card can be played, and playing it cannot be declined. */
    this.forced = this.kind === "offer" && cards.size === 1;
    if (this.forced) this.picked = this.moves[0].card ?? null;
  }

  /** The moves that the next choice decides between. */
  get aims() {
    return this.moves.filter((move) => move.card === (this.picked ?? undefined));
  }

  /** The move of a picked card that needs no aim. */
  get unaimed() {
    if (this.picked === null) return undefined;
    return this.aims.find((move) => !("row" in move || "target" in move));
  }

  get canCancel() {
    return this.passing || this.proposed !== null || (this.picked !== null && !this.forced);
  }

  /** @param {number} card */
  canPick(card) {
    return this.moves.some((move) => move.card === card);
  }

  /** @param {Move["action"]} action */
  find(action) {
    return this.moves.find((move) => move.action === action);
  }

  /** @param {number} card Picked up, or put back if it already is. */
  toggle(card) {
    if (!this.forced) this.picked = this.picked === card ? null : card;
    this.passing = false;
    this.proposed = null;
  }

  askToPass() {
    this.picked = null;
    this.passing = true;
    this.proposed = null;
  }

  /** Goes back one step: an aim is dropped before the card is put back. */
  cancel() {
    if (!this.forced && !this.proposed) this.picked = null;
    this.passing = false;
    this.proposed = null;
  }
}
