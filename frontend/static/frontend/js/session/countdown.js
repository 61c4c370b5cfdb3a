/** Time left, counted from when the server said it, so the device's time of day plays no part. */
export class Countdown {
  #ms;
  #steadyStart = performance.now();
  #wallStart = Date.now();

  /** @param {number} ms */
  constructor(ms) {
    this.#ms = ms;
  }

  /** @returns {number} */
  get seconds() {
    // The steady clock may stop while a device sleeps, and the wall clock may be set back.
    const elapsed = Math.max(performance.now() - this.#steadyStart, Date.now() - this.#wallStart);
    return Math.max(0, Math.ceil((this.#ms - elapsed) / 1000));
  }

  toString() {
    const seconds = this.seconds;
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}
