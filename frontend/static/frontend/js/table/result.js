/** How a session ended. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import {
  hasRivalTeams,
  RESULTS,
  resultsOf,
  seatsThat,
} from "/static/games/engine/board/results.js";
import { avatar, icon } from "../drawings.js";
import { teamName } from "./teams.js";

/**
 * @typedef {import("/static/games/engine/board/contract.js").Outcome} Outcome
 * @typedef {import("/static/games/engine/board/contract.js").Player} Player
 */

/**
 * @param {Outcome} outcome
 * @param {Player[]} players
 * @param {number | null} seat
 * @param {number[] | null} [teams]
 */
export function verdict(outcome, players, seat, teams = null) {
  const results = resultsOf(outcome);
  const own = seat === null ? null : results[seat];
  const winners = seatsThat(outcome, "won");
  const isTogether = teams !== null && !hasRivalTeams(teams);
  if (winners.length > 1 && winners.length === results.length) return gettext("Everyone wins!");
  if (own === "won") {
    const hasPartner = winners.some(
      (other) => teams && other !== seat && teams[other] === teams[seat ?? 0],
    );
    return hasPartner ? gettext("Your team wins!") : gettext("You win!");
  }
  if (winners.length > 1) return gettext("%(names)s win", { names: namesOf(winners, players) });
  if (winners.length) return gettext("%(name)s wins", { name: namesOf(winners, players) });
  const isTie = results.includes("drawn");
  if (isTogether && !isTie) return gettext("Everyone loses");
  if (own === "lost") return gettext("You lose");
  if (isTie) return gettext("It’s a tie");
  if (results.length > 1) return gettext("Nobody wins");
  return gettext("%(name)s loses", { name: namesOf([0], players) });
}

/**
 * @param {Outcome} outcome
 * @param {number | null} seat
 */
export function hasWon(outcome, seat) {
  return seat !== null && resultsOf(outcome)[seat] === "won";
}

/**
 * Who shares first place, if only some of the players do.
 * @param {Outcome} outcome
 * @param {Player[]} players
 */
function describeTie(outcome, players) {
  const tied = seatsThat(outcome, "drawn");
  if (tied.length < 2 || tied.length === players.length) return null;
  return gettext("%(names)s share first place.", { names: namesOf(tied, players) });
}

/**
 * Who has won with the viewer, which the heading does not say.
 * @param {Outcome} outcome
 * @param {Player[]} players
 * @param {number | null} seat
 */
function describeWinners(outcome, players, seat) {
  const winners = seatsThat(outcome, "won");
  if (!hasWon(outcome, seat) || winners.length < 2 || winners.length === players.length)
    return null;
  return gettext("%(names)s win", { names: namesOf(winners, players) });
}

/**
 * @param {number[]} seats
 * @param {Player[]} players
 */
function namesOf(seats, players) {
  const names = seats.map((seat) => players[seat]?.name ?? "");
  return new Intl.ListFormat(document.documentElement.lang).format(names);
}

/**
 * @param {object} result
 * @param {Outcome} result.outcome
 * @param {Player[]} result.players
 * @param {number[] | null} result.teams
 * @param {number | null} result.seat
 * @param {string | null} result.cause The forfeit that ended the game, if one did.
 * @param {Node | undefined} result.summary The board's own final score.
 * @param {Node} [result.actions]
 */
export function resultPanel({ outcome, players, teams, seat, cause, summary, actions }) {
  const heading = verdict(outcome, players, seat, teams);
  const notes = [
    cause,
    describeTie(outcome, players),
    summary && describeWinners(outcome, players, seat),
  ];
  return h(
    "section",
    { class: `table-result card${hasWon(outcome, seat) ? " won" : ""}`, "aria-label": heading },
    h("span", { class: "medal" }, icon("cup")),
    h("h2", {}, heading),
    notes.map((note) => note && h("p", { class: "muted" }, note)),
    summary ?? standings(outcome, players, teams),
    actions,
  );
}

/**
 * @param {Outcome} outcome
 * @param {Player[]} players
 * @param {number[] | null} teams
 */
function standings(outcome, players, teams) {
  const rankOf = (/** @type {number} */ seat) => outcome.ranks[seat] ?? players.length;
  const seats = players.map((_, seat) => seat).sort((one, other) => rankOf(one) - rankOf(other));
  const hasPlaces = !teams && players.length > 1;
  const row = (/** @type {number} */ seat) =>
    h(
      "li",
      {},
      hasPlaces && h("b", {}, rankOf(seat)),
      avatar(players[seat], seat),
      h("bdi", {}, players[seat].name),
    );
  if (!hasRivalTeams(teams)) return h("ol", { class: "standings" }, seats.map(row));
  const results = resultsOf(outcome);
  const words = { won: gettext("Won"), drawn: gettext("Drawn"), lost: gettext("Lost") };
  const groups = [...new Set(seats.map((seat) => teams[seat]))].map((team) => {
    const members = seats.filter((seat) => teams[seat] === team);
    // A seat that forfeited has lost even if its team went on to win.
    const result = RESULTS.find((each) => members.some((seat) => results[seat] === each)) ?? "lost";
    return h(
      "section",
      { class: result },
      h("h3", {}, teamName(teams, members[0]), " ", h("span", { class: "muted" }, words[result])),
      h("ul", { class: "standings" }, members.map(row)),
    );
  });
  return h("div", { class: "team-standings" }, groups);
}

/**
 * A panel for an end, or a stop, without a result.
 * @param {string} heading
 * @param {string} explanation
 * @param {Node} [actions]
 */
export function stoppedPanel(heading, explanation, actions) {
  return h(
    "section",
    { class: "table-result card", "aria-label": heading },
    h("h2", {}, heading),
    h("p", { class: "muted" }, explanation),
    actions,
  );
}

/** @param {string} reason */
export function explainEnd(reason) {
  switch (reason) {
    case "cancelled":
      return gettext("The game was called off before it began.");
    case "not_ready":
      return gettext("Not everyone was ready in time.");
    case "abandoned":
      return gettext("Everyone stopped playing, so the game was ended.");
    case "moderator":
      return gettext("A moderator ended the game.");
    case "organiser":
      return gettext("The tournament’s organiser has set this game’s result.");
    case "rules_failed":
      return gettext("The game hit a fault, and counts as a tie.");
    case "deleted":
      return gettext("A moderator deleted the game.");
    case "overdue":
    case "stalled":
      return gettext("Nothing happened here for a long time, so the table was cleared away.");
    case "server_gone":
      return gettext("The game’s server went away, so the game has expired without a result.");
    case "game_lost":
      return gettext("The game’s server has lost this game, so it has no result.");
    case "not_reported":
      return gettext("The game’s server did not report on this game, so it was called off.");
    default:
      return gettext("The game was ended before it had a winner.");
  }
}
