/** Tracks who is present and ready at a table, and sends the viewer's `ready` with their seed. */

import { Countdown } from "../session/countdown.js";
import { seedFor } from "../session/seeds.js";
import { ReadyCheck } from "./ready-check.js";

export class Attendance {
  #options;
  #send;
  /** @type {number | null} */
  #seat = null;
  /** @type {{present: number[], ready: number[], watchers: number} | null} */
  #presence = null;
  #promisesPresence = true;
  /** @type {ReadyCheck | undefined} */
  #readyCheck;
  /** @type {Countdown | null} */
  #countdown = null;
  #commitment = "";
  /** What gets the viewer ready without a press, once they can see the table. @type {(() => void) | null} */
  #whenSeen = null;
  /** The commitment that this table last sent a seed for. @type {string | null} */
  #seededFor = null;

  /**
   * @param {Pick<import("./options.js").TableOptions, "sessionId" | "players" | "teams" | "terms" | "isRematch" | "isShowing">} options
   * @param {(message: {type: "ready", seed: string}) => void} send
   */
  constructor(options, send) {
    this.#options = options;
    this.#send = send;
  }

  get watchers() {
    return this.#presence?.watchers ?? 0;
  }

  /** Whether the ready check is waiting for the viewer. */
  get needsMe() {
    // Against bots there is no Ready button, but the viewer still has to open the table.
    if (this.#whenSeen && !this.#readyCheck) return !this.#options.isShowing();
    if (this.#seat === null || this.#readyCheck?.pressed !== false) return false;
    return this.#presence ? !this.#presence.ready.includes(this.#seat) : !this.#promisesPresence;
  }

  /** @param {number} seat */
  isAbsent(seat) {
    return this.#presence?.present.includes(seat) === false;
  }

  /** @param {any} message Any from the server. */
  hear(message) {
    if (message.type === "welcome") {
      this.#commitment = message.commitment;
      this.#promisesPresence = message.promisesPresence;
    } else if (message.type === "presence") {
      this.#presence = message;
      this.#countdown = message.ready_ms == null ? null : new Countdown(message.ready_ms);
    }
  }

  /**
   * Against bots alone there is nobody to wait for, and a rematch was agreed to, so neither
   * needs a press. But only a table that can be seen gets ready.
   * @param {HTMLElement} parent
   * @param {number | null} seat
   */
  beginReadyCheck(parent, seat) {
    const { players, teams, terms, isRematch } = this.#options;
    this.#seat = seat;
    if (players.every((player, index) => player.bot || index === seat)) {
      if (seat !== null) this.#whenSeen = () => this.#sendSeed();
      return;
    }
    this.#readyCheck = new ReadyCheck(players, teams, seat, terms, () => this.#sendSeed());
    parent.append(this.#readyCheck.element);
    if (isRematch && seat !== null) this.#whenSeen = this.#readyCheck.press;
  }

  endReadyCheck() {
    this.#whenSeen = null;
    // On a phone, a long list of players has the page scrolled down to its button.
    if (this.#readyCheck && this.#options.isShowing()) scrollTo(0, 0);
    this.#readyCheck?.element.remove();
    this.#readyCheck = undefined;
  }

  /** Says ready again, if the commitment has changed since the viewer last did. */
  renewSeed() {
    if (this.#seededFor !== null && this.#seededFor !== this.#commitment) this.#sendSeed();
  }

  show() {
    if (this.#whenSeen && this.#options.isShowing()) {
      this.#whenSeen();
      this.#whenSeen = null;
    }
    this.#readyCheck?.show(this.#presence, this.#countdown);
  }

  #sendSeed() {
    this.#seededFor = this.#commitment;
    const seed = seedFor(this.#options.sessionId, this.#seat ?? 0, this.#commitment);
    this.#send({ type: "ready", seed });
  }
}
