/** Numbers with their labels: a counter on the table, and scores beside the names. */

import { h, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { countText, scoreText } from "../counts.js";
import { pulse } from "../motion.js";
import { read } from "../values.js";

/** @typedef {import("../board.js").Create} Create */

/**
 * @param {string} name The element's class.
 * @param {HTMLElement} label
 */
function figure(name, label) {
  const value = h("b", { dir: "auto" });
  const element = h("span", { class: name }, label, value);
  let hasChanged = false;
  return {
    element,
    /** @param {string} text An empty one hides the figure. */
    show(text) {
      hasChanged = text !== "" && text !== value.textContent;
      element.hidden = text === "";
      setText(value, text);
    },
    animate: () => (hasChanged ? [pulse(value)] : []),
  };
}

/** @type {Create} */
function counter(spec, { words }) {
  const { element, show, animate } = figure("lay-counter", h("small", {}, words.say(spec.label)));
  return {
    spec,
    element,
    animate,
    show: (view) => show(countText(read(view, spec.field), read(view, spec.of))),
  };
}

/** @type {Create} */
function scores(spec, { words, players }) {
  const figures = players.sides(Boolean(spec.by_team)).map(({ index }) => {
    const label = spec.label
      ? h("small", {}, words.say(spec.label))
      : h("span", { class: "visually-hidden" }, gettext("Score"));
    const drawn = figure("lay-score", label);
    players.holdings(index, spec.by_team).append(drawn.element);
    return { index, ...drawn };
  });
  return {
    spec,
    animate: () => figures.flatMap(({ animate }) => animate()),
    show(view) {
      for (const { index, show } of figures) show(scoreText(spec, view, index, words));
    },
  };
}

export const parts = { counter, scores };
