/** How the table speaks of teams. */

import { gettext } from "/static/games/engine/board/i18n.js";
import { hasRivalTeams, resultsOf } from "/static/games/engine/board/results.js";

/** @typedef {import("/static/games/engine/board/contract.js").Outcome} Outcome */

/**
 * The name of a seat's team, if the table has several.
 * @param {number[] | null | undefined} teams
 * @param {number} seat
 */
export function teamName(teams, seat) {
  return hasRivalTeams(teams) ? gettext("Team %(number)s", { number: teams[seat] + 1 }) : null;
}

/**
 * A frame or an ending whose outcome has results, which an external server may leave out.
 * @template {{outcome: Outcome | null}} Message
 * @param {Message} message
 * @param {number[] | null} teams
 * @returns {Message}
 */
export function withResults(message, teams) {
  const { outcome } = message;
  if (!outcome) return message;
  return { ...message, outcome: { ...outcome, results: resultsOf(outcome, teams) } };
}
