/** The shapes that the rules of dice send. This module holds only types. */

/**
 * @typedef {{faces: number[], points: number}} Keep
 * @typedef {{keep: number[], then: "roll" | "bank"}} Move
 * @typedef {import("../../engine/board/contract.js").Frame<View, Move>} Frame
 */

/**
 * @typedef {object} View
 * @property {number[]} scores By seat.
 * @property {number} turn
 * @property {number[]} roll
 * @property {number} turn_points
 * @property {Keep[]} kept What was set aside from each earlier roll of this turn.
 * @property {Keep[]} keeps What may be kept from `roll`, best first.
 * @property {number[]} out The seats that forfeited.
 * @property {number[] | null} last_turns In the last round, the seats whose turn is not over.
 */

export {};
