/** Names and phrases that several parts of the page use. */

import { gettext } from "/static/games/engine/board/i18n.js";

/**
 * Seats are numbered from 0, as they are in the rules.
 * @param {number | null} seat
 */
export function viewerName(seat) {
  return seat === null ? gettext("Spectator") : gettext("Seat %(number)s", { number: seat });
}

/**
 * @param {number} seats
 * @returns {(number | null)[]} In the order of a position's frames.
 */
export function viewers(seats) {
  return [...Array(seats).keys(), null];
}

/**
 * A move or an event on one line.
 * @param {unknown} value
 */
export function spelled(value) {
  if (typeof value !== "object" || !value || Array.isArray(value)) return JSON.stringify(value);
  const fields = Object.entries(value).map(([name, part]) => `${name}=${JSON.stringify(part)}`);
  return fields.join(" ") || "{}";
}
