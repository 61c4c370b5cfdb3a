/** How a session ended. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { resultsOf, seatsThat } from "/static/games/engine/board/results.js";
import { avatar, icon } from "../drawings.js";

/**
 * @typedef {import("/static/games/engine/board/contract.js").Outcome} Outcome
 * @typedef {import("/static/games/engine/board/contract.js").Player} Player
 */

/**
 * @param {Outcome} outcome
 * @param {Player[]} players
 * @param {number | null} seat
 */
export function verdict(outcome, players, seat) {
  const own = seat === null ? null : resultsOf(outcome)[seat];
  const [winner] = seatsThat(outcome, "won");
  if (own === "won") return gettext("You win!");
  if (winner !== undefined) return gettext("%(name)s wins", { name: players[winner]?.name ?? "" });
  if (own === "lost") return gettext("You lose");
  return seatsThat(outcome, "drawn").length ? gettext("It’s a tie") : gettext("Nobody wins");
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
  const tied = seatsThat(outcome, "drawn").map((seat) => players[seat]?.name ?? "");
  if (tied.length < 2 || tied.length === players.length) return null;
  const names = new Intl.ListFormat(document.documentElement.lang).format(tied);
  return gettext("%(names)s share first place.", { names });
}

/**
 * @param {object} result
 * @param {Outcome} result.outcome
 * @param {Player[]} result.players
 * @param {number | null} result.seat
 * @param {string | null} result.cause The forfeit that ended the game, if one did.
 * @param {Node | undefined} result.summary The board's own final score.
 * @param {Node} [result.actions]
 */
export function resultPanel({ outcome, players, seat, cause, summary, actions }) {
  const heading = verdict(outcome, players, seat);
  const notes = [cause, describeTie(outcome, players)];
  return h(
    "section",
    { class: `table-result card${hasWon(outcome, seat) ? " won" : ""}`, "aria-label": heading },
    h("span", { class: "medal" }, icon("cup")),
    h("h2", {}, heading),
    notes.map((note) => note && h("p", { class: "muted" }, note)),
    summary ?? standings(outcome, players),
    actions,
  );
}

/**
 * @param {Outcome} outcome
 * @param {Player[]} players
 */
function standings({ ranks }, players) {
  const rows = players
    .map((player, seat) => ({ player, seat, rank: ranks[seat] ?? players.length }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ player, seat, rank }) =>
      h("li", {}, h("b", {}, rank), avatar(player, seat), h("bdi", {}, player.name)),
    );
  return h("ol", { class: "standings" }, rows);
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
