/** The sentences for what players agree on. */

import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { HOUR } from "../../session/countdown.js";

/** @typedef {"pause" | "resume" | "draw" | "stand_in" | "undo"} Kind */

/**
 * What is proposed, as the others read it.
 * @param {Kind} kind
 * @param {{name: string, absentee: string}} names
 * @param {number | null} days The length of a pause in a slow game.
 */
export function proposed(kind, names, days) {
  if (days) {
    return ngettext(
      "%(name)s asks for a pause of %(count)s day.",
      "%(name)s asks for a pause of %(count)s days.",
      days,
      names,
    );
  }
  return {
    pause: gettext("%(name)s asks for a pause.", names),
    resume: gettext("%(name)s wants to resume.", names),
    draw: gettext("%(name)s offers a draw.", names),
    stand_in: gettext("%(name)s asks to let a bot play for %(absentee)s.", names),
    undo: gettext("%(name)s asks to take back a move.", names),
  }[kind];
}

/**
 * The same, as its proposer reads it.
 * @param {Kind} kind
 * @param {{absentee: string}} names
 * @param {number | null} days
 */
export function proposedByMe(kind, names, days) {
  if (days) {
    return ngettext(
      "You asked for a pause of %(count)s day.",
      "You asked for a pause of %(count)s days.",
      days,
    );
  }
  return {
    pause: gettext("You asked for a pause."),
    resume: gettext("You asked to resume."),
    draw: gettext("You offered a draw."),
    stand_in: gettext("You asked to let a bot play for %(absentee)s.", names),
    undo: gettext("You asked to take back your last move."),
  }[kind];
}

/**
 * What a seat is asked to answer, or else an empty string.
 * @param {number | null} me
 * @param {import("./panel.js").Proposal[]} proposals
 * @param {string[]} names By seat.
 */
export function questionFor(me, proposals, names) {
  if (me === null) return "";
  const open = proposals.find(({ awaited, seat }) => awaited.includes(me) || seat === me);
  if (!open) return "";
  return proposed(open.kind, { name: names[open.by], absentee: names[open.seat ?? -1] }, open.days);
}

/** @param {import("../../session/countdown.js").Countdown} countdown To the end of a pause. */
export function resumesBy(countdown) {
  return countdown.seconds < HOUR
    ? gettext("Play resumes in %(time)s at the latest.", { time: `${countdown}` })
    : gettext("Play resumes by %(time)s at the latest.", { time: countdown.deadline });
}
