/** How to play. */

import { h } from "../../engine/board/dom.js";
import { gettext, ngettext } from "../../engine/board/i18n.js";
import { picture } from "./grid.js";

const EXAMPLE = {
  cells: ["......", ".....0", "....01", "...011", "..0101", ".....0", "......"].join(""),
  last: 26,
  line: [11, 16, 21, 26],
};

/** @param {Record<string, any>} options */
export function help(options) {
  const steps = [
    gettext("Take turns to choose a column. Your disc falls to its lowest free place."),
    gettext("Four of your discs in a line win the round: across, upright or diagonal."),
    gettext("A full grid without a line is a draw, and counts for nobody."),
    ngettext(
      "The match is %(count)s round, and blue starts.",
      "The match is the best of %(count)s rounds. Blue starts the first, red the second, and so on.",
      options.rounds,
    ),
    gettext("If your time runs out, your disc drops into a random column."),
  ];
  return h(
    "div",
    { class: "c4-help" },
    picture(EXAMPLE),
    h("ol", {}, ...steps.map((step) => h("li", {}, step))),
    h("p", { class: "c4-keys" }, gettext("The keys 1 to 7 drop a disc into that column.")),
  );
}
