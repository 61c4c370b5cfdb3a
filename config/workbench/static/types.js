/** What `report.py` sends. This module holds only types. */

/**
 * @typedef {import("/static/games/engine/board/contract.js").Frame} Frame
 * @typedef {import("/static/games/engine/board/contract.js").GameEvent} GameEvent
 * @typedef {{public: GameEvent | null, private: Record<number, GameEvent>}} Emission
 * @typedef {{seat: number, cause: "move" | "timeout" | "resign", move: unknown}} Step
 * @typedef {{seats: number, seed: string, options: Record<string, any>, starters: string[]}} Table
 */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {string} file
 * @property {number} minSeats
 * @property {number} maxSeats
 * @property {boolean} hasBots
 * @property {Record<string, Record<string, any>>} options Each one's JSON Schema.
 * @property {Record<string, string>} starters
 * @property {string} folder
 * @property {boolean} hasOwnBoard
 * @property {any} layout
 */

/**
 * @typedef {object} Position
 * @property {Frame[]} frames By seat, and then a spectator's.
 * @property {Frame[] | null} framesBefore
 * @property {Record<number, string>} prompts
 * @property {number[]} forfeited
 * @property {Record<string, any>} options
 * @property {number[] | null} teams
 * @property {string} fault What `checkgame` would say against it, if anything.
 * @property {string[]} texts The state, and then the view in each frame.
 * @property {string[] | null} textsBefore
 */

/**
 * @typedef {object} Problem
 * @property {"load" | "start" | "step" | "bot"} during
 * @property {number | null} seat
 * @property {boolean} isRefusal
 * @property {string} text
 */

/**
 * @typedef {object} Report
 * @property {string} version The server's run and a number that rises, joined by a dot.
 * @property {number} loads
 * @property {number} boardEdits
 * @property {Game | null} game
 * @property {boolean} isLoaded
 * @property {Table | null} table
 * @property {boolean} isSeedFixed
 * @property {Record<number, string>} bots
 * @property {boolean} botsMayPlay
 * @property {Problem | null} problem
 * @property {Step[]} steps
 * @property {{id: number, events: Emission[], moves: unknown[]}[]} reached The start, and each step
 *   that could be played.
 * @property {number} at
 * @property {Position | null} position
 */

/**
 * @typedef {Report & {position: Position}} PlayableReport
 * @typedef {{code: string, message: string}} Refusal
 * @typedef {(action: string, fields?: object) => Promise<Refusal | null>} Act Settles once the
 *   page shows what came of it.
 */

export {};
