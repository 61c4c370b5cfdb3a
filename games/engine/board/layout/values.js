/** Reads views and moves. They are untrusted, so a value of the wrong shape is just not shown. */

import { isRecord } from "../generic/words.js";

/**
 * @param {unknown} record
 * @param {string} key
 * @returns {any} Never something inherited, such as `constructor`.
 */
export function own(record, key) {
  const canHold = typeof record === "object" && record !== null;
  return canHold && Object.hasOwn(record, key) ? Reflect.get(record, key) : undefined;
}

/**
 * @param {unknown} view
 * @param {string | undefined} path Such as "last_round.hands".
 * @returns {any} Null if it is missing.
 */
export function read(view, path) {
  return path ? (path.split(".").reduce(own, view) ?? null) : null;
}

/**
 * @param {unknown} value A list, a single value, or nothing.
 * @param {number} [most]
 * @returns {any[]}
 */
export function listOf(value, most = Number.POSITIVE_INFINITY) {
  if (Array.isArray(value)) return value.slice(0, most);
  return value === null || value === undefined || value === "" ? [] : [value];
}

/**
 * @param {unknown} record
 * @param {object} wanted
 */
export function hasValues(record, wanted) {
  return isRecord(record) && Object.entries(wanted).every(([key, value]) => record[key] === value);
}

/**
 * @param {unknown} value
 * @param {number} longest
 */
export function short(value, longest) {
  if (value === null || value === undefined || typeof value === "object") return "";
  const letters = [...String(value).slice(0, 2 * longest + 1)];
  return letters.length > longest ? `${letters.slice(0, longest).join("")}…` : letters.join("");
}

/**
 * Makes a function that draws a value only if it differs from the one before, so that a screen
 * reader keeps its place while other parts change.
 * @template Value
 * @param {(value: Value) => void} draw
 * @returns {(value: Value) => boolean} Whether it drew.
 */
export function onChange(draw) {
  /** @type {string | undefined} */
  let drawn;
  return (value) => {
    const json = JSON.stringify(value);
    if (json === drawn) return false;
    drawn = json;
    draw(value);
    return true;
  };
}
