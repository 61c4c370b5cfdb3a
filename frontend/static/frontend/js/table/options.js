/** What a table is mounted with. This module holds only types. */

/**
 * @typedef {object} TableOptions
 * @property {string} sessionId
 * @property {import("../session/connection.js").Ticket | null} ticket
 * @property {string} title The game's.
 * @property {import("/static/games/engine/board/contract.js").Player[]} players
 * @property {number[] | null} teams
 * @property {number | null} seat
 * @property {Record<string, any>} options The game's. Like the players, they are the lobby's word.
 * @property {string[]} terms What the players agree to by getting ready.
 * @property {string | null} server The name of the external server, if it is played on one.
 * @property {boolean} isRemote Whether it is still running there.
 * @property {(kept: string[]) => void} kept Told whether there is a record and a replay.
 * @property {import("./stage.js").BoardModule} board
 * @property {Node} chat
 * @property {Node} [advice] For a player of a slow game: on keeping their account, and on push.
 * @property {boolean} isSlow
 * @property {number | null} seenSeq The latest step that a player of a slow game has seen.
 * @property {boolean} isRematch Agreeing to one stands for the ready check.
 * @property {(status: "finished" | "aborted" | "expired" | "playing") => Node} actions What to offer once
 *   play has stopped, by the session's status.
 * @property {() => boolean} isShowing
 * @property {(state: import("./attention.js").TableState) => void} changed
 */

export {};
