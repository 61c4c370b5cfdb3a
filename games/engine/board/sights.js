/** For a board's `witness`: lines up what a player was shown with a record's draws. */

/**
 * Whether the things that were shown are these draws, one for each and in order. Steps that were
 * missed may have held any number of draws.
 * @template Shown, Drawn
 * @param {Map<number, Shown[]>} sights By step, in order.
 * @param {Drawn[]} draws
 * @param {number} lastStep The record's.
 * @param {(shown: Shown, draw: Drawn) => boolean} matches
 */
export function followDraws(sights, draws, lastStep, matches) {
  let at = 0;
  for (const { first, last, shown } of runs(sights)) {
    const fitsAt = (/** @type {number} */ start) =>
      start + shown.length <= draws.length &&
      shown.every((each, index) => matches(each, draws[start + index])) &&
      (last !== lastStep || start + shown.length === draws.length);
    while (first > 0 && at < draws.length && !fitsAt(at)) at++;
    if (last > lastStep || !fitsAt(at)) return false;
    at += shown.length;
  }
  return true;
}

/**
 * The stretches of steps that were seen without a gap.
 * @template Shown
 * @param {Map<number, Shown[]>} sights
 */
function runs(sights) {
  /** @type {{first: number, last: number, shown: Shown[]}[]} */
  const found = [];
  for (const [seq, shown] of sights) {
    if (found.at(-1)?.last !== seq - 1) found.push({ first: seq, last: seq, shown: [] });
    const run = found[found.length - 1];
    run.last = seq;
    run.shown.push(...shown);
  }
  return found;
}
