/**
 * The taps that make a move. `games/engine/conformance/taps.py` is the same rule in Python, by
 * which `checkgame` tells that every legal move can be made.
 */

import { isRecord } from "../generic/words.js";
import { hasValues, listOf, own } from "./values.js";

/**
 * @typedef {import("./types.js").Part} Part
 * @typedef {{keys: string[], isSeveral: boolean, isCell?: boolean}} Step Several things are picked
 *   in any order.
 */

/** A thing is picked before the place where it goes, and a button comes last. */
const ORDER = { grid: 1, pile: 1, score_sheet: 1, choice: 2, button: 3 };

/** @param {Part[]} parts */
export function inTapOrder(parts) {
  const order = (/** @type {Part} */ { spec }) => own(ORDER, spec.type) ?? 0;
  return parts.filter(({ keyOf }) => keyOf).sort((one, other) => order(one) - order(other));
}

/**
 * @param {string | string[]} field
 * @param {unknown} value
 */
export function keyFor(field, value) {
  return `${field}=${value}`;
}

/** @param {object} values What a button or a pile stands for. */
export function pressKey(values) {
  return JSON.stringify(Object.entries(values).sort());
}

/**
 * @param {unknown} move
 * @param {Part[]} parts In tap order. Of two that could fill a field, the first does.
 * @returns {Step[]}
 */
export function stepsOf(move, parts) {
  /** @type {Map<string, Step[]>} */
  const byField = new Map();
  for (const { spec, keyOf } of parts) {
    const field = isRecord(spec.move) ? pressKey(spec.move) : String(spec.move);
    const keys = valuesFor(spec, move).map((value) => keyOf?.(value) ?? "");
    if (byField.has(field) || keys.length === 0 || keys.includes("")) continue;
    const isCell = spec.type === "grid";
    const path = keys.map((key) => ({ keys: [key], isSeveral: false, isCell }));
    const isSeveral = !isCell && fieldsOf(spec).some((f) => Array.isArray(own(move, f)));
    byField.set(field, isSeveral ? [{ keys, isSeveral }] : path);
  }
  return [...byField.values()].flat();
}

/**
 * @param {import("./types.js").Spec} spec
 * @param {unknown} move
 * @returns {unknown[]}
 */
function valuesFor(spec, move) {
  if (isRecord(spec.move)) return hasValues(move, spec.move) ? [true] : [];
  const values = fieldsOf(spec).flatMap((field) => listOf(own(move, field)));
  const isRowAndColumn = spec.type === "grid" && Array.isArray(spec.move) && values.length > 0;
  return isRowAndColumn ? [values.join(",")] : values;
}

/**
 * @param {import("./types.js").Spec} spec
 * @returns {string[]} The fields of a move that a part fills with what is picked or typed.
 */
export function fieldsOf({ origin, move }) {
  return [origin, move].flat().filter((field) => typeof field === "string");
}
