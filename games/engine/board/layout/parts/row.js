/** What hands, cards, dice and words share: things in a row, of which some can be picked. */

import { h } from "../../dom.js";
import { keyFor } from "../steps.js";
import { listOf, onChange, read } from "../values.js";

const MAX_GROUPS = 32;
/** In all of a part's groups together. */
const MAX_THINGS = 120;

/**
 * @param {import("../types.js").Spec} spec
 * @param {import("../types.js").Table} table
 * @param {object} look
 * @param {string} look.name The element's class.
 * @param {string} [look.title] For a screen reader, if the part has no label.
 * @param {(value: any) => HTMLElement} look.draw
 * @param {(value: any) => unknown} [look.inMove] What a move gives for a thing.
 * @returns {import("../types.js").Part & {element: HTMLElement}}
 */
export function row(spec, { words, host }, { name, title, draw, inMove = (value) => value }) {
  const label = words.say(spec.label);
  const groups = h("div", { class: "lay-groups" });
  const element = h(
    "div",
    { class: `lay-row ${name}`, role: "group", "aria-label": label || title, "data-group": true },
    label && h("b", { class: "lay-label", "aria-hidden": true }, label),
    groups,
  );
  /** @type {Set<string>} */
  const keys = new Set();
  let [position, room] = [0, MAX_THINGS];

  /** @param {unknown} value */
  function thing(value) {
    const drawn = draw(value);
    if (!spec.move || host.seat === null) return h("span", { class: "lay-thing" }, drawn);
    const key = keyFor(spec.move, spec.by_position ? position : inMove(value));
    keys.add(key);
    const marks = { "data-key": key, "data-slot": `${spec.field}.${position++}` };
    const described = drawn.ariaLabel ?? drawn.firstElementChild?.textContent;
    return h("button", { class: "lay-thing", "data-name": described, ...marks }, drawn);
  }

  /**
   * @param {unknown} values
   * @param {number} index
   */
  function group(values, index) {
    const things = listOf(values, room);
    room -= things.length;
    const owner = spec.by_seat && host.players[index];
    if (things.length === 0) return null;
    const hidden = things.filter((value) => value === null).length;
    const place = { "data-place": `${spec.field}.${index}`, "data-hidden": hidden };
    const from = owner ? index : undefined;
    return h(
      "div",
      { class: owner ? `lay-group owned seat-${index % 8}` : "lay-group" },
      owner && h("bdi", {}, owner.name),
      h("div", { class: "lay-things", "data-from": from, ...place }, things.map(thing)),
    );
  }

  const show = onChange((value) => {
    const isGrouped = spec.by_seat || (Array.isArray(value) && value.some(Array.isArray));
    keys.clear();
    [position, room] = [0, MAX_THINGS];
    const drawn = (isGrouped ? listOf(value, MAX_GROUPS) : [value]).map(group);
    groups.replaceChildren(...drawn.filter((each) => each !== null));
    element.hidden = !groups.hasChildNodes();
  });

  return {
    spec,
    element,
    show: (view) => void show(read(view, spec.field)),
    keyOf: (value) => (keys.has(keyFor(spec.move, value)) ? keyFor(spec.move, value) : undefined),
  };
}
