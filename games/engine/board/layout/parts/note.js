/** A line of text on the table, with values from the view. */

import { h } from "../../dom.js";
import { pulse } from "../motion.js";
import { pictures } from "../pictures.js";
import { onChange } from "../values.js";

/** @type {import("../board.js").Create} */
function note(spec, { words }) {
  const line = h("span", { dir: "auto" });
  const element = h("p", { class: `lay-note${spec.large ? " large" : ""}` }, line);
  let hasChanged = false;
  /** @type {unknown} */
  let latest;
  const show = onChange(() =>
    line.replaceChildren(...words.pieces(spec.text, latest, pictures(words))),
  );
  return {
    spec,
    element,
    area: spec.recap ? "recap" : undefined,
    show(view) {
      latest = view;
      element.hidden = !words.canFill(spec.text, view);
      hasChanged = show(words.fill(spec.text, view));
    },
    animate: () => (hasChanged && spec.large && !element.hidden ? [pulse(line)] : []),
  };
}

export const parts = { note };
