/** What a table adds for a player of a slow game: the recap, and the way on to their next game. */

import { lookingAt } from "../../notifications/looking.js";
import { NextGame } from "./next-game.js";
import { Recap } from "./recap.js";

export class Visit {
  #sessionId;

  /**
   * @param {string} sessionId
   * @param {number} seenSeq
   */
  constructor(sessionId, seenSeq) {
    this.#sessionId = sessionId;
    this.recap = new Recap(sessionId, seenSeq);
    this.nextGame = new NextGame(sessionId);
  }

  get #isLooking() {
    return lookingAt() === this.#sessionId;
  }

  /** @type {NonNullable<import("../stage.js").Direction["narrated"]>} */
  narrated = (text, frame, news) => {
    if (!news || !this.#isLooking) this.recap.add(text, frame.seq);
  };

  /**
   * @param {number} seq The step that the board has drawn.
   * @param {boolean} owesMove
   */
  show(seq, owesMove) {
    if (this.#isLooking) this.recap.markSeen(seq);
    this.nextGame.show(this.#isLooking && !owesMove);
  }
}
