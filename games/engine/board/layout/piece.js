/** Draws a piece for a grid. */

import { h, svg } from "../dom.js";
import { gettext } from "../i18n.js";
import { loadStylesheet } from "../stylesheets.js";
import { colourName } from "./words.js";

loadStylesheet(new URL("piece.css", import.meta.url));

const MAX_SEEDS = 18;
const CROWN = "M4 18 2.5 7l5.5 4 4-7 4 7 5.5-4L20 18zm0 1.5h16V22H4z";

/** @param {import("./types.js").Piece} piece */
export function pieceName({ label, colour, symbol, crowned }) {
  const words = [colourName(colour), symbol, crowned && gettext("crowned")];
  return label || words.filter(Boolean).join(" ");
}

/**
 * It is square, and as wide as what holds it. One with no symbol has its colour's own pattern.
 * @param {import("./types.js").Piece} piece
 */
export function pieceElement({ shape, colour, symbol = "", crowned }) {
  const crown = crowned && svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: CROWN }));
  const attributes = { "data-colour": colour, "data-length": [...symbol].length };
  return h(
    "span",
    { class: `lay-piece ${shape}`, "aria-hidden": true, ...attributes },
    h("span", {}, crown || symbol),
    shape === "pit" && seeds(Number(symbol)),
  );
}

/** @param {number} count They lie in a spiral, each a golden angle from the one before. */
function seeds(count) {
  return Array.from({ length: Math.min(count, MAX_SEEDS) || 0 }, (_, index) => {
    const style = `--angle: ${index * 137.5}deg; --distance: ${Math.sqrt(index + 0.5) * 7}cqw`;
    return h("i", { style });
  });
}
