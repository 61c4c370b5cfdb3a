/** What has happened, in words: a list to read and a live region to hear. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { isTakeback } from "../session/takebacks.js";

export const MAX_LINES = 300;
/**
 * This is enough for a whole turn at once. A screen reader may skip a line that is removed too
 * soon.
 */
const MAX_ANNOUNCEMENTS = 30;

export class Log {
  #lines = h("ol", { tabindex: 0, "aria-label": gettext("Game log") });
  /**
   * The table places this live region outside the log, which is still hidden when the first move is
   * announced.
   */
  voice = h("div", { class: "visually-hidden", "aria-live": "polite" });
  element = h(
    "section",
    { class: "table-log card" },
    h("h2", {}, gettext("Game log")),
    this.#lines,
    this.voice,
  );

  /**
   * A line that repeats the one before is counted, as when a hand is dealt face down.
   * @param {string} text
   * @param {unknown} seat Whose doing it was, if anyone's.
   * @param {boolean} [byStandIn] Whether a bot did it in that seat's place.
   * @returns {string} The line as it reads.
   */
  add(text, seat, byStandIn = false) {
    const colour = typeof seat === "number" ? `seat-${seat}` : null;
    const mark = byStandIn
      ? [" ", h("span", { class: "log-stand-in" }, gettext("played by a bot"))]
      : [];
    const line = h("li", { class: colour }, text, mark);
    const written = line.textContent ?? "";
    const latest = this.#lines.querySelector("li");
    if (latest?.textContent === written) {
      latest.dataset.times = String(Number(latest.dataset.times ?? 1) + 1);
      return written;
    }
    this.#lines.prepend(line);
    this.#lines.children[MAX_LINES]?.remove();
    return written;
  }

  clear() {
    this.#lines.replaceChildren();
  }

  /** @param {string} text */
  announce(text) {
    this.voice.append(h("p", {}, text));
    if (this.voice.children.length > MAX_ANNOUNCEMENTS) this.voice.firstChild?.remove();
  }
}

/**
 * Whether an event is a stand-in's doing. Its step may also hold what followed for other seats,
 * and a player may resign while a bot has their seat.
 * @param {import("/static/games/engine/board/contract.js").GameEvent} event
 * @param {{seq: number, seat?: number | null, stand_in?: boolean}} frame The one that has the event.
 */
export function isByStandIn(event, { seat, stand_in }) {
  return stand_in === true && event.seat === seat && event.kind !== "forfeit";
}

/**
 * Describes the forfeit or agreement that ended a game. Returns null if it ended by normal play.
 * @param {import("/static/games/engine/board/contract.js").GameEvent[]} events The last step's.
 * @param {import("/static/games/engine/board/contract.js").Player[]} players
 */
export function describeCause(events, players) {
  const cause = events.find(({ kind }) => kind === "forfeit" || kind === "agreement");
  return cause ? describePlatformEvent(cause, players) : null;
}

/**
 * The line for an event that the platform adds to a game's own; null for any other.
 * @param {import("/static/games/engine/board/contract.js").GameEvent} event
 * @param {import("/static/games/engine/board/contract.js").Player[]} players
 */
export function describePlatformEvent(event, players) {
  const values = { name: players[event.seat]?.name ?? "" };
  if (event.kind === "timeout") return gettext("%(name)s ran out of time.", values);
  if (event.kind === "agreement") return gettext("The players agreed to a draw.");
  if (isTakeback(event)) return gettext("%(name)s took back their last move.", values);
  if (event.kind !== "forfeit") return null;
  if (event.reason === "resigned") return gettext("%(name)s resigned.", values);
  if (event.reason === "absent") return gettext("%(name)s was away too long and forfeits.", values);
  if (event.reason === "no_show") return gettext("%(name)s did not turn up and forfeits.", values);
  if (event.reason === "out_of_time") {
    return gettext("%(name)s ran out of time and forfeits.", values);
  }
  return gettext("%(name)s forfeits.", values);
}
