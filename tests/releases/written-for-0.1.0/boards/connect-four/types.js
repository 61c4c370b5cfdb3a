/** What the rules send to the board. This module holds only types. */

/**
 * @typedef {{cells: string, last: number | null, line: number[]}} Position
 * @typedef {{column: number}} Move
 * @typedef {Position & {
 *   turn: number,
 *   round: number,
 *   wins: number[],
 *   winners: (number | null)[],
 *   previous: Position | null,
 * }} View
 * @typedef {import("../../engine/board/contract.js").Frame<View, Move>} Frame
 */

export {};
