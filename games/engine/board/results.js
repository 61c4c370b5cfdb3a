/**
 * Who won, drew and lost. This is the rule of `Outcome.settled` in `games/engine/types.py`. The
 * browser needs it too, because an external server's outcome reaches it without passing the lobby.
 */

/**
 * @typedef {import("./contract.js").Result} Result
 * @typedef {import("./contract.js").Outcome} Outcome
 */

/** @type {Result[]} */
export const RESULTS = ["won", "drawn", "lost"];

/**
 * Where the outcome has no results, a sole first place wins, a shared one draws and the rest lose.
 * @param {Outcome} outcome
 * @param {number[] | null} [teams] By seat. Partners hold one place between them.
 * @returns {Result[]} By seat.
 */
export function resultsOf({ ranks, reason, results }, teams) {
  if (results) return results;
  if (ranks.length === 1 && reason === "forfeit") return ["lost"];
  const sides = hasRivalTeams(teams) ? teams : ranks.map((_, seat) => seat);
  const first = new Set(sides.filter((_, seat) => ranks[seat] === 1));
  const best = first.size === 1 ? "won" : "drawn";
  return sides.map((side) => (first.has(side) ? best : "lost"));
}

/**
 * @param {number[] | null | undefined} teams
 * @returns {teams is number[]} False without teams, and when everyone is on the same one.
 */
export function hasRivalTeams(teams) {
  return new Set(teams).size > 1;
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
