/** Words on slips of paper, such as hints and guesses. */

import { h } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { loadStylesheet } from "../../stylesheets.js";
import { EASING, FLIGHT_MS } from "../motion.js";
import { read, short } from "../values.js";
import { colourName } from "../words.js";
import { row } from "./row.js";

loadStylesheet(new URL("slips.css", import.meta.url));

const MAX_LENGTH = 500;
const MAX_CAPTION_LENGTH = 80;

/** @type {import("../board.js").Create} */
function slips(spec, table) {
  const textOf = (/** @type {unknown} */ value) => (spec.text ? read(value, spec.text) : value);

  /** @param {unknown} value */
  function draw(value) {
    const isStruck = Boolean(read(value, spec.struck));
    const text = short(textOf(value), MAX_LENGTH);
    const caption =
      spec.caption && short(table.words.fill(spec.caption, value), MAX_CAPTION_LENGTH);
    const colour = short(read(value, spec.colour), 10);
    const marks = {
      "data-colour": colourName(colour) ? colour : null,
      style: `--length: ${text.length}`,
    };
    return h(
      "span",
      { class: `lay-slip${isStruck ? " struck" : ""}`, ...marks },
      // A word that this viewer may not see comes as null.
      text
        ? h("bdi", {}, text)
        : h("span", { role: "img", "aria-label": gettext("hidden") }, isStruck ? "✕" : "···"),
      colour && h("span", { class: "visually-hidden" }, colourName(colour)),
      isStruck && h("span", { class: "visually-hidden" }, gettext("crossed out")),
      caption && h("small", {}, caption),
    );
  }

  const part = row(spec, table, { name: "lay-slips", draw, inMove: textOf });
  part.element.classList.toggle("large", Boolean(spec.large));
  if (spec.columns) {
    part.element.dataset.columns = spec.columns;
    part.element.style.setProperty("--columns", spec.columns);
  }
  const drawn = () => [...part.element.querySelectorAll(".lay-slip")];
  /** @type {(string | null)[]} */
  let before = [];
  return {
    ...part,
    area: spec.recap ? "recap" : undefined,
    show(view, follows) {
      before = drawn().map((slip) => slip.textContent);
      part.show?.(view, follows);
    },
    animate: () =>
      drawn()
        .filter((slip, index) => slip.textContent !== before[index])
        .map((slip) =>
          slip.animate(
            { scale: [0.6, 1], opacity: [0, 1] },
            { duration: FLIGHT_MS, easing: EASING },
          ),
        ),
  };
}

export const parts = { words: slips };
