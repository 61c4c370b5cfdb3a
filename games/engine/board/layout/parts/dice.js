/** Dice, which tumble when they are rolled. */

import { gettext } from "../../i18n.js";
import { dieElement } from "../die.js";
import { EASING } from "../motion.js";
import { listOf, read } from "../values.js";
import { row } from "./row.js";

const TUMBLE_MS = 520;
const STAGGER_MS = 40;
const MAX_STAGGERED = 6;

/** @type {import("../board.js").Create} */
function dice(spec, table) {
  const draw = (/** @type {unknown} */ face) => dieElement(face, spec.sides);
  const part = row(spec, table, { name: "lay-dice", title: gettext("Dice"), draw });
  /** @type {unknown[][]} The faces in the view before, and in this one. */
  let faces = [[], []];
  return {
    ...part,
    show(view, follows) {
      part.show?.(view, follows);
      faces = [faces[1], listOf(read(view, spec.field)).flat()];
    },
    animate(sounds) {
      const [before, now] = faces;
      const all = [...part.element.querySelectorAll(".lay-die")];
      const changed = all.filter((_, index) => before[index] !== now[index]);
      // A roll may give the same faces again, and then only its log line tells.
      const isRolledAgain = changed.length === 0 && sounds.includes("roll") && !spec.by_seat;
      if (changed.length > 0) sounds.push("roll");
      return (isRolledAgain ? all : changed).map((die, index) =>
        die.animate(
          [
            { translate: "-1.5rem -2rem", rotate: "-300deg", opacity: 0 },
            { translate: "0.2rem 0.15rem", rotate: "12deg", opacity: 1, offset: 0.7 },
            { translate: "0 0", rotate: "0deg" },
          ],
          {
            duration: TUMBLE_MS,
            delay: (index % MAX_STAGGERED) * STAGGER_MS,
            easing: EASING,
            fill: "backwards",
          },
        ),
      );
    },
  };
}

export const parts = { dice };
