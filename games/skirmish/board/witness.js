/** Compares the cards that a player was dealt with the shuffles in the record. */

import { cardFacts } from "./card/card.js";

/**
 * @typedef {import("../../engine/board/contract.js").GameRecord} GameRecord
 * @typedef {{cards?: string[][], leaders?: string[], hand?: string[], begins?: true}} Sight
 *   Each of `cards` is the name drawn and, for a redraw, the name returned.
 */

/** @type {import("../../engine/board/contract.js").Witness<Sight>} */
export const witness = {
  see({ seq, events, view }, seat) {
    const cards = events
      .filter((event) => event.seat === seat && ["draw", "redraw"].includes(event.kind))
      .map(({ card, returned }) => (returned ? [card.name, returned.name] : [card.name]));
    /** @type {import("./types.js").View} */
    const { sides, hand } = view;
    return {
      ...(cards.length > 0 && { cards }),
      ...(events.some(({ kind }) => kind === "turn") && { begins: true }),
      ...(seq === 0 && {
        leaders: sides.map(({ leader }) => leader.name),
        hand: hand.map(({ name }) => name).filter((name) => !isLeader(name)),
      }),
    };
  },

  fits(record) {
    return record.loadouts.every((loadout, seat) => {
      const inputs = shuffleOf(record, seat)?.inputs;
      if (!loadout || !record.draws.length) return true;
      return String(inputs) === String(namesIn(loadout).filter((name) => !isLeader(name)));
    });
  },

  agrees(record, sights, seat) {
    /** @type {string[]} */
    const shuffled = shuffleOf(record, seat)?.result ?? [];
    const { leaders = [], hand = [] } = sights.get(0) ?? {};
    const brought = (/** @type {string} */ leader, /** @type {number} */ index) =>
      namesIn(record.loadouts[index] ?? `1 ${leader}`).includes(leader);
    const dealt = shuffled.slice(0, hand.length);
    if (!leaders.every(brought) || String(dealt.sort()) !== String([...hand].sort())) return false;

    let deck = [...shuffled];
    /** @type {Set<string>} */
    const barred = new Set();
    // From the first turn on, cards reorder the deck unseen, which only the rules can follow.
    let inOrder = true;
    for (const [index, [seq, { cards = [], begins }]] of [...sights].entries()) {
      inOrder &&= seq === index;
      for (const [name, returned] of cards) {
        if (returned) barred.add(returned);
        const at = returned
          ? Math.max(
              0,
              deck.findIndex((card) => !barred.has(card)),
            )
          : 0;
        if (inOrder ? deck[at] !== name : !shuffled.includes(name)) return false;
        deck = [...deck.slice(at + 1), ...deck.slice(0, at), ...(returned ? [returned] : [])];
      }
      inOrder &&= !begins;
    }
    return true;
  },
};

/** @param {string} name */
const isLeader = (name) => cardFacts(name)?.tier === "leader";

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
const shuffleOf = ({ draws }, seat) => draws.filter(({ kind }) => kind === "shuffle")[seat];

/**
 * @param {string} loadout A count and a name on each line.
 * @returns {string[]} One name for each copy, sorted.
 */
function namesIn(loadout) {
  return [...loadout.matchAll(/^(\d) (.+)$/gm)]
    .flatMap(([, count, name]) => Array(Number(count)).fill(name))
    .sort();
}
