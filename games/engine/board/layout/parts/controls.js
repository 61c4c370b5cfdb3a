/** The parts that show only on the viewer's turn: a choice, a button and a text field. */

import { h } from "../../dom.js";
import { isPlain, label } from "../../generic/words.js";
import { pictures } from "../pictures.js";
import { keyFor, pressKey } from "../steps.js";
import { hasValues, listOf, onChange, own } from "../values.js";

const MAX_CHOICES = 200;

/** @typedef {import("../board.js").Create} Create */

/** @type {Create} */
function choice(spec, { words }) {
  const title = words.say(spec.label);
  const options = h("div", { class: "lay-options" });
  const element = h(
    "div",
    { class: "lay-choice", role: "group", "data-group": true },
    title && h("b", { class: "lay-label", "aria-hidden": true }, title),
    options,
  );
  element.ariaLabel = title || label(spec.move);

  /** @param {unknown} value */
  function option(value) {
    const given = words.say(own(spec.labels, String(value)));
    const name = given || words.format(value, spec.show);
    const picture = given ? undefined : pictures(words)(value, spec.show);
    const marks = { "data-key": keyFor(spec.move, value), "data-name": name };
    return h("button", { class: picture ? "lay-thing" : "lay-option", ...marks }, picture ?? name);
  }

  /** @type {unknown[]} */
  let offered = [];
  const show = onChange((/** @type {unknown[]} */ values) => {
    offered = values;
    options.replaceChildren(...values.map(option));
    element.hidden = values.length === 0;
  });
  return {
    spec,
    element,
    area: "controls",
    offer(moves) {
      const values = [...new Set(moves.flatMap((move) => listOf(own(move, spec.move))))];
      if (values.every((value) => typeof value === "number")) values.sort((a, b) => a - b);
      show(values.filter(isPlain).slice(0, MAX_CHOICES));
    },
    keyOf: (value) => (offered.includes(value) ? keyFor(spec.move, value) : undefined),
  };
}

/** @type {Create} */
function button(spec, { words }) {
  const [key, name] = [pressKey(spec.move), words.say(spec.label)];
  const kind = `lay-option lay-button${spec.primary ? " primary" : ""}`;
  const element = h("button", { class: kind, "data-key": key, "data-name": name }, name);
  return {
    spec,
    element,
    area: "controls",
    offer(moves) {
      element.hidden = !moves.some((move) => hasValues(move, spec.move));
    },
    keyOf: () => key,
  };
}

/** @type {Create} It only gives its labels to the prompt's form. */
const textField = (spec) => ({ spec });

export const parts = { choice, button, text_field: textField };
