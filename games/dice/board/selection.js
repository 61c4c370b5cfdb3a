/** Judges picked dice by the keeps that the server listed, so that no scoring rule lives here. */

import { gettext } from "../../engine/board/i18n.js";
import { points } from "./words.js";

/** @typedef {import("./types.js").Keep} Keep */

/**
 * @param {number[]} picked In ascending order.
 * @param {Keep[]} keeps
 * @returns {{keep?: Keep, tone: "plain" | "good" | "bad", text: string}}
 */
export function judge(picked, keeps) {
  if (picked.length === 0) return { tone: "plain", text: gettext("Pick the dice to keep.") };
  const keep = keeps.find(({ faces }) => sameFaces(faces, picked));
  if (keep) return { keep, tone: "good", text: `+${points(keep.points)}` };

  if (keeps.some(({ faces }) => without(picked, faces).length === 0)) {
    const [face] = leftOver(picked, keeps);
    const text = gettext("A %(face)s scores only in a combination. Pick the rest of it.", { face });
    return { tone: "plain", text };
  }
  // The dice to put back are those that are missing from the closest legal keep.
  const [face] = shortest(keeps.map(({ faces }) => without(picked, faces)));
  const text = gettext("A %(face)s that you picked is in no combination. Put it back.", { face });
  return { tone: "bad", text };
}

/**
 * @param {number[]} some
 * @param {number[]} others
 */
export function sameFaces(some, others) {
  return some.join() === others.join();
}

/**
 * The picked dice that remain once the largest keep among them is taken out.
 * @param {number[]} picked
 * @param {Keep[]} keeps
 */
function leftOver(picked, keeps) {
  const within = keeps.filter(({ faces }) => without(faces, picked).length === 0);
  return shortest([picked, ...within.map(({ faces }) => without(picked, faces))]);
}

/** @param {number[][]} lists */
function shortest(lists) {
  return lists.sort((a, b) => a.length - b.length)[0] ?? [];
}

/**
 * @param {number[]} faces
 * @param {number[]} taken
 */
function without(faces, taken) {
  const rest = [...faces];
  for (const face of taken) {
    if (rest.includes(face)) rest.splice(rest.indexOf(face), 1);
  }
  return rest;
}
