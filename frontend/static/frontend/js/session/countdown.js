import { gettext, ngettext } from "/static/games/engine/board/i18n.js";

export const HOUR = 3600;
const DAY = 24 * HOUR;

/**
 * Reads a clock: "2 days 4 h", "4 h 10 min" or, from an hour down, "59:30".
 * @param {number} seconds
 */
export function clockText(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (seconds <= HOUR) return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  const parts = { hours: Math.floor((seconds % DAY) / HOUR), minutes: minutes % 60 };
  const hours = parts.hours > 0 && gettext("%(hours)s h", parts);
  const texts =
    seconds < DAY
      ? [hours, parts.minutes > 0 && gettext("%(minutes)s min", parts)]
      : [ngettext("%(count)s day", "%(count)s days", Math.floor(seconds / DAY)), hours];
  return texts.filter(Boolean).join(" ");
}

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

  /** @returns {string} When it runs out, in the viewer's language and time zone. */
  get deadline() {
    return new Date(this.#wallStart + this.#ms).toLocaleString(document.documentElement.lang, {
      month: "short",
      day: "numeric",
      hour: "2-digit",
      hourCycle: "h23",
      minute: "2-digit",
    });
  }

  toString() {
    return clockText(this.seconds);
  }
}
