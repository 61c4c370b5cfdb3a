/** Compares the rolls that a player saw with those in the record. */

import { followDraws } from "../../engine/board/sights.js";

/** @type {import("../../engine/board/contract.js").Witness<string[]>} */
export const witness = {
  see({ events, view }) {
    const rolls = events.filter(({ kind }) => kind === "roll").map(({ faces }) => faces.join(""));
    // The dice on the table come from the view, so that must agree with the events too.
    const lying = view.roll.join("");
    return rolls.length && lying && lying !== rolls.at(-1) ? [...rolls, lying] : rolls;
  },

  agrees({ draws, steps }, sights) {
    if (draws.some(({ kind, inputs }) => kind !== "roll" || inputs.sides !== 6)) return false;
    const drawn = draws.map(({ result }) => result.join(""));
    return followDraws(sights, drawn, steps.length, (seen, roll) => seen === roll);
  },
};
