/** Compares the rolls that a player saw with those in the record. */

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
    let at = 0;
    for (const { first, last, rolls } of runs(sights)) {
      const fitsAt = (/** @type {number} */ start) =>
        rolls.every((roll, index) => roll === drawn[start + index]) &&
        (last !== steps.length || start + rolls.length === drawn.length);
      // Steps that were missed may have held any number of rolls.
      while (first > 0 && at < drawn.length && !fitsAt(at)) at++;
      if (last > steps.length || !fitsAt(at)) return false;
      at += rolls.length;
    }
    return true;
  },
};

/**
 * The stretches of steps that were seen without a gap.
 * @param {Map<number, string[]>} sights
 */
function runs(sights) {
  /** @type {{first: number, last: number, rolls: string[]}[]} */
  const found = [];
  for (const [seq, rolls] of sights) {
    if (found.at(-1)?.last !== seq - 1) found.push({ first: seq, last: seq, rolls: [] });
    const run = found[found.length - 1];
    run.last = seq;
    run.rolls.push(...rolls);
  }
  return found;
}
