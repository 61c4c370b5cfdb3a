/** Puts names and values that no board knows into short, plain words. */

import { gettext } from "../i18n.js";

const MAX_TEXT_LENGTH = 300;
const MAX_NAME_LENGTH = 40;
const MAX_IN_A_PHRASE = 20;
const MAX_PHRASE_DEPTH = 3;
const SEAT_FIELD = /^(seat|player|winner|loser|dealer|starter|to_move|to_play)$|_(seat|player)$/;

/** @typedef {import("../contract.js").Player} Player */

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} value */
export function isPlain(value) {
  return typeof value !== "object" || value === null;
}

/**
 * @param {string} text
 * @param {number} [longest]
 */
function clip(text, longest = MAX_TEXT_LENGTH) {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** @param {string} name Such as `last_move` or `lastMove`. */
export function label(name) {
  const words = clip(name, MAX_NAME_LENGTH)
    .replace(/([a-z])([A-Z])/g, (_, end, start) => `${end} ${start.toLowerCase()}`)
    .replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Player[]} players
 * @returns {string | undefined} The player's name, if this field holds a seat.
 */
export function playerIn(name, value, players) {
  return typeof value === "number" && SEAT_FIELD.test(name) ? players[value]?.name : undefined;
}

/**
 * Any value on one line.
 * @param {unknown} value
 * @param {Player[]} players
 * @returns {string}
 */
export function phrase(value, players, depth = 0) {
  if (value === null || value === undefined) return "–";
  if (typeof value === "boolean") return value ? gettext("Yes") : gettext("No");
  if (typeof value !== "object") return clip(String(value));
  if (depth >= MAX_PHRASE_DEPTH) return "…";
  const entries = Object.entries(value);
  const parts = entries.slice(0, MAX_IN_A_PHRASE).map(([name, inner]) => {
    const text = playerIn(name, inner, players) ?? phrase(inner, players, depth + 1);
    if (Array.isArray(value)) return isPlain(inner) ? text : `(${text})`;
    if (typeof inner === "string" && /^(kind|type|action)$/.test(name)) return label(inner);
    return inner === true ? label(name) : `${label(name)} ${text}`;
  });
  if (entries.length > parts.length) parts.push("…");
  return clip(parts.join(", ")) || "–";
}

/**
 * @param {import("../contract.js").GameEvent} event
 * @param {Player[]} players
 */
export function describe({ kind, seat, ...details }, players) {
  const name = players[seat]?.name;
  const what =
    typeof details.text === "string"
      ? clip(details.text)
      : [label(kind), ...(Object.keys(details).length ? [phrase(details, players)] : [])].join(
          " · ",
        );
  return name ? gettext("%(name)s: %(what)s", { name, what }) : what;
}
