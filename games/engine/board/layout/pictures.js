/** The formats that are drawn where there is room: a card and a die. */

import { cardElement } from "./card.js";
import { dieElement } from "./die.js";

/**
 * @param {import("./words.js").Words} words
 * @returns {import("./words.js").Picture}
 */
export function pictures(words) {
  return (value, format) => {
    if (format === "card") return cardElement(value, words.ownCard(value));
    return format === "die" ? dieElement(value) : undefined;
  };
}
