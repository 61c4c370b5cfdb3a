/** Draws a die. */

import { h } from "../dom.js";
import { gettext } from "../i18n.js";
import { loadStylesheet } from "../stylesheets.js";
import { own, short } from "./values.js";

loadStylesheet(new URL("die.css", import.meta.url));

/** The places of each face's pips, in three rows of three. */
const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };

/**
 * Its width is the CSS variable `--die-width`.
 * @param {unknown} face Null for a die that is hidden.
 * @param {number} [sides] Only a die of up to six has pips.
 */
export function dieElement(face, sides = 6) {
  const text = face === null ? "?" : short(face, 3);
  const name = face === null ? gettext("a hidden die") : text;
  /** @type {string | undefined} */
  const pips = sides <= 6 ? own(PIPS, text) : undefined;
  const pip = (/** @type {number} */ place) =>
    h("i", { style: `grid-area: ${Math.floor(place / 3) + 1} / ${(place % 3) + 1}` });
  const kind = face === null ? "covered" : pips ? "spotted" : "numbered";
  return h(
    "span",
    { class: `lay-die ${kind}`, role: "img", "aria-label": name },
    pips ? [...pips].map(Number).map(pip) : text,
  );
}
