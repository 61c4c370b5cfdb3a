/** Compares what a player was shown with the record's draws, as a layout's `draws` describes. */

import { followDraws } from "../sights.js";
import { listOf, own, read } from "./values.js";

const STANDARD_DECK = [..."CDHS"].flatMap((suit) =>
  [..."23456789TJQKA"].map((rank) => rank + suit),
);

/**
 * @typedef {import("../contract.js").Draw} Draw
 * @typedef {import("./types.js").ShowsDraw} ShowsDraw
 * @typedef {[kind: string, ...values: string[]]} Shown An event, with what it and the view showed.
 */

/** @param {unknown} values */
const inOrder = (values) => JSON.stringify(listOf(values).map(String));
/** @param {unknown} values */
const inAnyOrder = (values) => inOrder(listOf(values).map(String).sort());

/**
 * @param {import("./types.js").Layout} layout
 * @returns {import("../contract.js").Witness<Shown[]> | undefined} None if it declares no draws.
 */
export function witnessOf(layout) {
  const declared = layout.draws ?? {};
  const all = Object.values(declared);
  if (all.length === 0) return undefined;
  const declaredIn = (/** @type {Draw[]} */ draws) =>
    draws.filter(({ kind }) => all.some(({ draw }) => draw === kind));

  return {
    see: ({ events, view }) =>
      events.flatMap((event) => {
        /** @type {ShowsDraw | undefined} */
        const shows = own(declared, event.kind);
        if (!shows) return [];
        // The table is drawn from the view, so that must agree with the draw too.
        const onTable = event === events.at(-1) ? read(view, shows.view) : null;
        const values = [read(event, shows.field), onTable].filter((value) => value !== null);
        return [/** @type {Shown} */ ([event.kind, ...new Set(values.map(inAnyOrder))])];
      }),

    fits: ({ draws }) =>
      declaredIn(draws).every(
        (draw) => draw.kind !== "shuffle" || all.some((shows) => isMadeAs(draw, shows)),
      ),

    agrees: ({ draws, steps }, sights, seat) =>
      followDraws(sights, declaredIn(draws), steps.length, ([kind, ...values], draw) => {
        const shows = own(declared, kind);
        if (!shows || !isMadeAs(draw, shows)) return false;
        return values.every((value) => value === inAnyOrder(shareOf(draw, shows, seat)));
      }),
  };
}

/**
 * Whether a draw was made with the dice or the deck that the layout names.
 * @param {Draw} draw
 * @param {ShowsDraw} shows
 */
function isMadeAs({ kind, inputs }, { draw, sides = 6, deck = STANDARD_DECK }) {
  if (kind !== draw) return false;
  return kind === "roll" ? inputs?.sides === sides : inOrder(inputs) === inOrder(deck);
}

/**
 * @param {Draw} draw
 * @param {ShowsDraw} shows
 * @param {number} seat
 */
function shareOf({ result }, { count }, seat) {
  return count ? listOf(result).slice(seat * count, (seat + 1) * count) : result;
}
