/** Draws a card: one of the 52, a joker, a game's own, a plain number, or a back. */

import { h, svg } from "../dom.js";
import { loadStylesheet } from "../stylesheets.js";
import { own, short } from "./values.js";
import { cardName, standardCard } from "./words.js";

loadStylesheet(new URL("card.css", import.meta.url));

const STEM = "c-.2 2.6-1.2 4.4-2.8 6.1h7.6c-1.6-1.7-2.6-3.5-2.8-6.1";
const SUITS = {
  C: `M12 1.5a4.7 4.7 0 0 0-3.6 7.8A4.8 4.8 0 1 0 11 16.4${STEM}a4.8 4.8 0 1 0 2.6-7.1A4.7 4.7 0 0 0 12 1.5z`,
  D: "M12 1q4 6.2 8.8 11Q16 16.8 12 23 8 16.8 3.2 12 8 7.2 12 1z",
  H: "M12 22C6 16.2 2 12.8 2 8.2a5.3 5.3 0 0 1 10-2.4 5.3 5.3 0 0 1 10 2.4c0 4.6-4 8-10 13.8z",
  S: `M12 1.5C7 6.8 2.8 9.6 2.8 13.8a4.5 4.5 0 0 0 8.2 2.6${STEM}a4.5 4.5 0 0 0 8.2-2.6c0-4.2-4.2-7-9.2-12.3z`,
};
/** A crown, a tiara, a feathered cap and a jester's hat. */
const HEADWEAR = {
  K: "M3 21 1 7l6.5 5L12 3l4.5 9L23 7l-2 14z",
  Q: "M4 21 1.5 11q4 4 5.5-2.5 3 4.5 5-4.5 2 9 5 4.5 1.5 6.5 5.5 2.5L20 21z",
  J: "M2 21c0-7 5-10 11-9.5Q16 5 23 4q-.5 7-5.5 9.5Q22 16 22 21z",
  JOKER: "M5 21Q6 13 0 12q5-6 9 2Q8 6 12 2q4 4 3 12 4-8 9-2-6 1-5 9z",
};

/**
 * @param {string} path
 * @param {string} name
 */
function shape(path, name) {
  return svg("svg", { class: name, viewBox: "0 0 24 24" }, svg("path", { d: path }));
}

/**
 * Its width is the CSS variable `--card-width`.
 * @param {unknown} card Such as "QS", "JOKER" or 7. Null is face down.
 * @param {import("./types.js").OwnCard} [defined] How a game's own card looks.
 */
export function cardElement(card, defined) {
  const name = { role: "img", "aria-label": cardName(card, defined) };
  if (card === null) return h("span", { class: "lay-card back", ...name });
  const { kind, colour, index, middle } = face(card, defined);
  return h(
    "span",
    { class: `lay-card ${kind}`, "data-card": short(card, 40), "data-colour": colour, ...name },
    h("span", { class: "lay-card-index" }, index),
    h("span", { class: "lay-card-middle" }, middle),
  );
}

/**
 * @param {unknown} card
 * @param {import("./types.js").OwnCard} [defined]
 * @returns {{kind: string, colour: string, index: (Node | string)[], middle: (Node | string)[]}}
 */
function face(card, defined) {
  const standard = defined ? null : standardCard(card);
  if (standard) {
    const { rank, suit } = standard;
    const headwear = own(HEADWEAR, rank);
    const pip = () => shape(own(SUITS, suit), "lay-suit");
    return {
      kind: headwear ? "court" : "numeral",
      colour: "DH".includes(suit) ? "red" : "black",
      index: [rank, pip()],
      middle: headwear ? [shape(headwear, "lay-headwear"), pip()] : [pip()],
    };
  }
  if (card === "JOKER" && !defined) {
    const middle = [shape(HEADWEAR.JOKER, "lay-headwear")];
    return { kind: "court", colour: "purple", index: ["★"], middle };
  }
  const { text = short(card, 3), colour = "black", symbol = "" } = defined ?? {};
  if (!text) return { kind: "own", colour, index: [symbol], middle: [symbol] };
  // A short text is the card's index, as a rank is. A longer one is written under the symbol.
  if ([...text].length <= 3) {
    const index = [text, h("small", {}, symbol)];
    return { kind: defined ? "own" : "plain", colour, index, middle: [symbol || text] };
  }
  const middle = [symbol, h("small", {}, text)];
  return { kind: "own worded", colour, index: [symbol || [...text][0]], middle };
}
