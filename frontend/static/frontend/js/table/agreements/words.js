/** The sentences for what players agree on. */

import { gettext } from "/static/games/engine/board/i18n.js";

/** @typedef {"pause" | "resume" | "draw" | "stand_in"} Kind */

/**
 * What is proposed, as the others read it.
 * @param {Kind} kind
 * @param {{name: string, absentee: string}} names
 */
export function proposed(kind, names) {
  return {
    pause: gettext("%(name)s asks for a pause.", names),
    resume: gettext("%(name)s wants to resume.", names),
    draw: gettext("%(name)s offers a draw.", names),
    stand_in: gettext("%(name)s asks to let a bot play for %(absentee)s.", names),
  }[kind];
}

/**
 * The same, as its proposer reads it.
 * @param {Kind} kind
 * @param {{absentee: string}} names
 */
export function proposedByMe(kind, names) {
  return {
    pause: gettext("You asked for a pause."),
    resume: gettext("You asked to resume."),
    draw: gettext("You offered a draw."),
    stand_in: gettext("You asked to let a bot play for %(absentee)s.", names),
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
  return proposed(open.kind, { name: names[open.by], absentee: names[open.seat ?? -1] });
}

/** @param {import("../../session/countdown.js").Countdown} countdown To the end of a pause. */
export function resumesBy(countdown) {
  const { seconds } = countdown;
  if (seconds < 3600)
    return gettext("Play resumes in %(time)s at the latest.", { time: `${countdown}` });
  const time = new Date(Date.now() + seconds * 1000).toLocaleString(document.documentElement.lang, {
    month: "long",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return gettext("Play resumes by %(time)s at the latest.", { time });
}
