/** Events and numbers as text. */

import { gettext, ngettext } from "../../engine/board/i18n.js";

/** @param {number} value */
export function number(value) {
  return Number(value).toLocaleString(document.documentElement.lang || undefined);
}

/** @param {number} value */
export function points(value) {
  return ngettext("%(points)s point", "%(points)s points", value, { points: number(value) });
}

/**
 * @param {import("../../engine/board/contract.js").GameEvent} event
 * @param {string} name Of the event's seat.
 * @returns {string | null}
 */
export function describe(event, name) {
  const faces = [...(event.faces ?? [])].sort().join(" ");
  const values = { name, faces, points: number(event.points), total: number(event.total) };
  switch (event.kind) {
    case "roll":
      return gettext("%(name)s rolls %(faces)s.", values);
    case "keep":
      return gettext("%(name)s keeps %(faces)s for %(points)s.", values);
    case "hot_dice":
      return gettext("Hot dice! %(name)s rolls them all again.", values);
    case "bank":
      return gettext("%(name)s banks %(points)s and has %(total)s.", values);
    case "bust":
      return event.lost
        ? gettext("%(name)s busts and loses %(points)s.", { name, points: number(event.lost) })
        : gettext("%(name)s busts.", values);
    case "last_round":
      return gettext("%(name)s has reached the target. Everyone else gets one more turn.", values);
    default:
      return null;
  }
}

/** @param {import("./types.js").Move} move */
export function describeMove({ keep, then }) {
  const values = { faces: keep.join(", ") };
  return then === "roll"
    ? gettext("Keep %(faces)s and roll again?", values)
    : gettext("Keep %(faces)s and bank?", values);
}
