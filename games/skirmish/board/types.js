/** The shapes of games/skirmish/types.py, as far as the board reads them. */

/**
 * @typedef {import("./card/types.js").Card & {id: number}} Card
 * @typedef {"melee" | "ranged" | "siege"} RowName
 * @typedef {"frost" | "fog" | "rain"} Weather
 * @typedef {{units: Card[], weather: Weather | null}} Row
 * @typedef {{totals: number[], winner: number | null}} RoundResult
 * @typedef {import("../../engine/board/contract.js").Frame<View, Move>} Frame
 */

/**
 * @typedef {object} Side
 * @property {{name: string, played: boolean}} leader
 * @property {Record<RowName, Row>} rows
 * @property {number} points
 * @property {boolean} passed
 * @property {number} redraws
 * @property {number} hand_size
 * @property {number} deck_size
 * @property {Card[]} graveyard
 * @property {Card[]} banished
 */

/**
 * @typedef {object} View
 * @property {number} round
 * @property {"redraw" | "play" | "over"} phase
 * @property {number | null} turn
 * @property {Side[]} sides
 * @property {RoundResult[]} results
 * @property {{kind: string, card: Card, subject?: Card | null} | null} asking
 * @property {Card[]} hand
 * @property {Card[]} offered
 */

/**
 * @typedef {object} Move
 * @property {"play" | "pass" | "redraw" | "keep" | "choose"} action
 * @property {number} [card]
 * @property {number} [target]
 * @property {number} [side]
 * @property {RowName} [row]
 * @property {number} [index]
 */

export {};
