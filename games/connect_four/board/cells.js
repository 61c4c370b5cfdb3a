/** The numbering of cells: column by column, each from top to bottom. */

export const ROWS = 6;
export const COLUMNS = [1, 2, 3, 4, 5, 6, 7];
export const EMPTY = ".".repeat(COLUMNS.length * ROWS);

/** @param {number} column */
export function cellsOf(column) {
  return Array.from({ length: ROWS }, (_, row) => (column - 1) * ROWS + row);
}

/**
 * Where a cell is as a person counts: from 1, from the left and from the bottom.
 * @param {number} cell
 */
export function placeOf(cell) {
  return { column: Math.floor(cell / ROWS) + 1, row: ROWS - (cell % ROWS) };
}

/**
 * The lowest free cell of a column.
 * @param {string} cells
 * @param {number} column
 */
export function landingCell(cells, column) {
  return cellsOf(column).findLast((cell) => cells[cell] === ".");
}
