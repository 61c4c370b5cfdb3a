/**
 * Who won, drew and lost. This is the rule of `Outcome.result_of` in `games/engine/types.py`. The
 * browser needs it too, because an external server's outcome reaches it without passing the lobby.
 */

/**
 * @typedef {import("./contract.js").Result} Result
 * @typedef {import("./contract.js").Outcome} Outcome
 */

/** @type {Result[]} */
export const RESULTS = ["won", "drawn", "lost"];

/**
 * A sole first place wins, a shared one draws and the rest lose. A seat that forfeits always loses.
 * @param {Outcome} outcome
 * @returns {Result[]} By seat.
 */
export function resultsOf({ ranks, reason, results }) {
  if (results) return results;
  if (ranks.length === 1 && reason === "forfeit") return ["lost"];
  const isShared = ranks.indexOf(1) !== ranks.lastIndexOf(1);
  return ranks.map((rank) => {
    if (rank !== 1) return "lost";
    return isShared ? "drawn" : "won";
  });
}

/**
 * @param {Outcome} outcome
 * @param {Result} result
 * @returns {number[]} The seats that have this result.
 */
export function seatsThat(outcome, result) {
  return resultsOf(outcome).flatMap((own, seat) => (own === result ? [seat] : []));
}

/**
 * Whether two outcomes give every seat the same place and result, whatever their reasons say.
 * @param {Outcome} one
 * @param {Outcome | null | undefined} other
 */
export function isSameOutcome(one, other) {
  if (!other || String(one.ranks) !== String(other.ranks)) return false;
  return String(resultsOf(one)) === String(resultsOf(other));
}
