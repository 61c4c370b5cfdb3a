/** Whether the viewer has a move to take back, and how a request for a takeback has ended. */

import { gettext } from "/static/games/engine/board/i18n.js";
import { isTakeback } from "../../session/takebacks.js";

/** How long the notice of a request that came to nothing stays, unless it is closed. */
const NOTICE_MS = 10_000;
/** Bots agree at once, so a double tap would take back two moves. */
const DOUBLE_TAP_MS = 500;

/**
 * @param {() => void} propose
 * @returns {import("./menu.js").Offer}
 */
export function takebackOffer(propose) {
  const text = gettext("If everyone agrees, you make that move again. Bots always agree.");
  return { label: gettext("Take back my move"), text, propose };
}

export class Takeback {
  hasMove = false;
  #stage;
  #seq = -1;
  #hasWithdrawn = false;
  #pressedAt = Number.NEGATIVE_INFINITY;
  /** @type {{request: import("./panel.js").Proposal, seq: number} | null} */
  #endedByStep = null;
  /** @type {{text: string, until: number} | null} */
  #notice = null;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @returns {import("./panel.js").Notice[]} */
  get notices() {
    if (!this.#notice || this.#notice.until < performance.now()) return [];
    return [{ text: this.#notice.text, choices: [[gettext("Close"), () => this.dismiss()]] }];
  }

  /** Notes a press of the button, and returns whether it counts. */
  acceptsPress() {
    const before = this.#pressedAt;
    this.#pressedAt = performance.now();
    return this.#pressedAt - before > DOUBLE_TAP_MS;
  }

  dismiss() {
    this.#notice = null;
  }

  /** @param {Record<string, unknown>} message One that the viewer sends about any proposal. */
  sending({ kind, agree }) {
    this.#hasWithdrawn = kind === "undo" && agree === false;
    this.dismiss();
  }

  /**
   * A request is no longer open. If a step has ended it, that step's frame comes next and says how.
   * @param {import("./panel.js").Proposal} request
   * @param {number | null} seq The server's latest step.
   */
  ended(request, seq) {
    if (seq !== null && seq > this.#seq) this.#endedByStep = { request, seq };
    else {
      const isNews = request.by === this.#stage.seat && !this.#hasWithdrawn;
      this.#tell(gettext("The move was not taken back."), isNews);
    }
  }

  /** @param {import("../../session/connection.js").LiveFrame} frame */
  saw({ seq, events, outcome, can_undo }) {
    this.#seq = seq;
    this.hasMove = can_undo === true;
    const isGranted = events.some(isTakeback);
    // After a new move, a press cannot be the second half of a double tap.
    if (!isGranted) this.#pressedAt = Number.NEGATIVE_INFINITY;
    if (!this.#endedByStep) return;
    const { request, seq: endedAt } = this.#endedByStep;
    if (isGranted || seq >= endedAt) this.#endedByStep = null;
    if (isGranted || outcome || seq < endedAt) return;
    const me = this.#stage.seat ?? -1;
    const isConcerned = request.by === me || request.awaited.includes(me);
    this.#tell(
      gettext("Play has moved on, so that move can no longer be taken back."),
      isConcerned,
    );
  }

  /**
   * @param {string} text
   * @param {boolean} withNotice On a phone, the log is out of sight.
   */
  #tell(text, withNotice) {
    this.#stage.log.add(text, null);
    this.#stage.log.announce(text);
    if (withNotice) this.#notice = { text, until: performance.now() + NOTICE_MS };
  }
}
