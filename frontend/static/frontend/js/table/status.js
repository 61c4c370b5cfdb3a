/** Whose turn it is at a table, and the headline that says so. */

import { gettext } from "/static/games/engine/board/i18n.js";

/** @typedef {import("./stage.js").Stage} Stage */

/**
 * Returns the seats whose turn it is on the board, so that the headline does not spoil an
 * animation.
 * @param {Stage | undefined} stage
 */
export function actingSeats(stage) {
  if (!stage?.frame) return [];
  if (stage.animatedTurn !== null) return [stage.animatedTurn];
  // The viewer's turn is over as soon as the board starts to animate their last move.
  const { clocks } = stage.playback.current ?? stage.frame;
  return Object.keys(stage.frame.clocks)
    .filter((seat) => seat in clocks || Number(seat) !== stage.seat)
    .map(Number);
}

/**
 * @param {Stage | undefined} stage
 * @param {boolean} begun
 * @param {number[]} acting
 */
export function headline(stage, begun, acting) {
  if (!stage) return gettext("Connecting…");
  if (!begun) return gettext("Getting ready");
  if (acting.includes(stage.seat ?? -1)) return gettext("Your turn");
  if (acting.length === 0) return gettext("In play");
  const player = acting.length === 1 && stage.players[acting[0] ?? -1];
  if (!player) return gettext("Waiting for the others");
  return gettext("%(name)s’s turn", { name: player.name });
}

/** @param {string | null} server The name of the external server, if that is what was lost. */
export function lostWarning(server) {
  return server
    ? gettext("The server %(server)s cannot be reached. Trying again…", { server })
    : gettext("Connection lost. Reconnecting…");
}
