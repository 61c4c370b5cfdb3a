/** Events and positions as text. */

import { gettext } from "../../engine/board/i18n.js";
import { cellsOf, placeOf } from "./cells.js";

/** @typedef {import("../../engine/board/contract.js").Player} Player */

/** @param {number} seat */
export function colourName(seat) {
  return seat === 0 ? gettext("Blue") : gettext("Red");
}

/**
 * @param {number} column
 * @param {string} cells
 */
export function describeColumn(column, cells) {
  const taken = cellsOf(column).filter((cell) => cells[cell] !== ".");
  if (!taken.length) return gettext("Column %(column)s, empty", { column });
  const colours = taken.reverse().map((cell) => colourName(Number(cells[cell])));
  const values = { column, discs: colours.join(", ") };
  return taken.length === cellsOf(column).length
    ? gettext("Column %(column)s, full. From the bottom: %(discs)s", values)
    : gettext("Column %(column)s. From the bottom: %(discs)s", values);
}

/**
 * @param {number} round
 * @param {number | null} winner
 * @param {Player[]} players
 */
export function roundResult(round, winner, players) {
  return winner === null
    ? gettext("Round %(round)s is a draw.", { round })
    : gettext("%(name)s wins round %(round)s.", { name: players[winner]?.name ?? "", round });
}

/**
 * @param {import("../../engine/board/contract.js").GameEvent} event
 * @param {Player[]} players
 * @returns {string | null}
 */
export function describe(event, players) {
  const name = players[event.seat ?? event.starter]?.name ?? "";
  switch (event.kind) {
    case "drop":
      return gettext("%(name)s plays column %(column)s, row %(row)s.", {
        name,
        ...placeOf(event.cell),
      });
    case "round_over": {
      const [blue, red] = event.wins;
      const score = gettext("Blue has %(blue)s, red has %(red)s.", { blue, red });
      return `${roundResult(event.round, event.winner, players)} ${score}`;
    }
    case "round_start":
      return gettext("%(name)s starts round %(round)s.", { name, round: event.round });
    default:
      return null;
  }
}
