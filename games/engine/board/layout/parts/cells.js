/** A grid's cells: their values, their names, and what changed between two views. No drawing. */

import { isRecord } from "../../generic/words.js";
import { listOf, own, short } from "../values.js";

const MAX_SIDE = 26;
const EMPTY = ["", ".", " "];

export class Cells {
  /** @type {string[]} Row by row, with "" for an empty cell. */
  values = [];
  columns = 0;
  rows = 0;
  /** @type {string[]} What each cell is called. A cell that is not in play has "". */
  names = [];
  /** @type {Map<string, number>} */
  #places = new Map();

  /**
   * @param {import("../types.js").Spec} spec
   * @param {unknown} given The view's field.
   */
  constructor(spec, given) {
    const lines = rowsOf(spec, given);
    this.rows = lines.length;
    this.columns = Math.max(0, ...lines.map((line) => line.length));
    let darkCells = 0;
    for (const [row, line] of lines.entries()) {
      for (let column = 0; column < this.columns; column += 1) {
        const [place, value] = [this.values.length, valueOfCell(line[column])];
        const name = letter(column) + (spec.rows_up ? this.rows - row : row + 1);
        const isInPlay = !spec.dark_only || isDark(row, column);
        const number = spec.dark_only ? String(darkCells + 1) : String(place);
        this.values.push(EMPTY.includes(value) ? "" : value);
        this.names.push(isInPlay ? (spec.dark_only ? number : name) : "");
        if (!isInPlay) continue;
        darkCells += 1;
        for (const alias of [name, number, `${row},${column}`]) this.#places.set(alias, place);
      }
    }
  }

  /** @param {unknown} cell Its name, its number, or its row and column. */
  placeOf(cell) {
    return this.#places.get(String(cell));
  }

  /**
   * @param {unknown} cells One or a list.
   * @returns {number[]}
   */
  placesOf(cells) {
    return listOf(cells, this.values.length).flatMap((cell) => this.placeOf(cell) ?? []);
  }

  /**
   * @param {number} one
   * @param {number} other
   * @returns {[number, number]} How many columns and rows lie from one to the other.
   */
  between(one, other) {
    const [across, down] = [this.columns, (/** @type {number} */ n) => Math.floor(n / across)];
    return [(other % across) - (one % across), down(other) - down(one)];
  }
}

/** @param {unknown} cell One with a colour becomes its text and its colour, with a line break. */
function valueOfCell(cell) {
  if (!isRecord(cell)) return short(cell, 40);
  const [text, colour] = [short(cell.text, 3), short(cell.colour, 10)];
  return colour ? `${text}\n${colour}` : text;
}

/** @param {number} column */
export const letter = (column) => String.fromCharCode(97 + column);

/**
 * @param {number} row
 * @param {number} column
 */
export const isDark = (row, column) => (row + column) % 2 === 1;

/**
 * @param {import("../types.js").Spec} spec
 * @param {unknown} given
 * @returns {unknown[][]}
 */
function rowsOf(spec, given) {
  const spread = (/** @type {unknown} */ cells) =>
    typeof cells === "string" ? [...cells] : listOf(cells);
  const items = spread(given);
  // Texts are rows unless the layout says how long a row is, or one of them is a single cell.
  const isRow = (/** @type {unknown} */ item) =>
    Array.isArray(item) ||
    (!spec.columns && typeof item === "string" && [...item].length > 1 && !own(spec.pieces, item));
  if (items.every(isRow)) {
    return items.slice(0, MAX_SIDE).map((line) => spread(line).slice(0, MAX_SIDE));
  }
  const count = spec.dark_only ? items.length * 2 : items.length;
  const columns = Math.min(MAX_SIDE, spec.columns ?? Math.ceil(Math.sqrt(count)));
  let next = 0;
  return Array.from({ length: Math.min(MAX_SIDE, Math.ceil(count / columns)) }, (_, row) =>
    Array.from({ length: columns }, (_, column) =>
      spec.dark_only && !isDark(row, column) ? null : items[next++],
    ),
  );
}

/**
 * Reads a move from the difference between two positions of the same size.
 * @param {Cells} before
 * @param {Cells} after
 * @param {(value: string) => string} ownerOf A piece may change as it moves, but not its owner.
 */
export function changes(before, after, ownerOf) {
  const changed = [...after.values.keys()].filter((at) => before.values[at] !== after.values[at]);
  const removed = changed.filter((at) => !after.values[at]);
  /** @type {{slid: [number, number][], placed: number[], turned: number[]}} */
  const found = { slid: [], placed: [], turned: [] };
  for (const at of changed.filter((each) => after.values[each])) {
    const distance = (/** @type {number} */ from) => Math.hypot(...after.between(from, at));
    const [from] = removed
      .filter((each) => ownerOf(before.values[each]) === ownerOf(after.values[at]))
      .sort((one, other) => distance(one) - distance(other));
    if (from === undefined) (before.values[at] ? found.turned : found.placed).push(at);
    else {
      found.slid.push([from, at]);
      removed.splice(removed.indexOf(from), 1);
    }
  }
  return { ...found, removed, changed };
}
