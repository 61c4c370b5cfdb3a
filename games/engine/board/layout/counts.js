/** A counter's or a score's value as text, for the table and for the final score. */

import { own, read, short } from "./values.js";

const MAX_LENGTH = 24;

/**
 * @param {unknown} count
 * @param {unknown} limit What it counts up to, if anything.
 */
export function countText(count, limit) {
  const [text, upTo] = [short(count, MAX_LENGTH), short(limit, MAX_LENGTH)];
  return text && upTo ? `${text} / ${upTo}` : text;
}

/**
 * @param {import("./types.js").Spec} spec A `Scores` part.
 * @param {unknown} view
 * @param {number} index A seat's or a team's.
 * @param {import("./words.js").Words} words
 */
export function scoreText(spec, view, index, words) {
  const [count, limit] = [spec.field, spec.of].map((field) => own(read(view, field), `${index}`));
  return countText(words.say(own(spec.labels, short(count, MAX_LENGTH))) || count, limit);
}
