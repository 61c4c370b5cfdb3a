/** The running turn clocks and the banks, by seat. */

import { Countdown } from "./countdown.js";

/** A clock with this many seconds or fewer is shown as running low. */
export const LOW_SECONDS = 10;

export class Clocks {
  /** @type {Map<number, Countdown>} */
  #bySeat = new Map();
  /** @type {Record<string, number>} */
  #banks = {};

  /** @param {Record<string, number> | undefined} banks Milliseconds, by seat. */
  setBanks(banks) {
    this.#banks = banks ?? {};
  }

  /**
   * @param {number} seat
   * @returns {number} Seconds. A running clock includes the bank, and draws on it last.
   */
  bankOf(seat) {
    return Math.min(Math.ceil((this.#banks[seat] ?? 0) / 1000), this.of(seat)?.seconds ?? Infinity);
  }

  /** @param {Record<string, number> | undefined} clocks Milliseconds left, by seat. */
  set(clocks) {
    const entries = Object.entries(clocks ?? {});
    this.#bySeat = new Map(entries.map(([seat, ms]) => [Number(seat), new Countdown(ms)]));
  }

  /** @param {number} seat */
  of(seat) {
    return this.#bySeat.get(seat);
  }

  /** @param {number | null} seat */
  isLow(seat) {
    const clock = this.of(seat ?? -1);
    return !!clock && clock.seconds <= LOW_SECONDS;
  }
}
