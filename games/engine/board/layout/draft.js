/** A move that is being put together, tap by tap. */

/**
 * @typedef {import("./steps.js").Step} Step
 * @typedef {{move: unknown, steps: Step[]}} Option
 * @typedef {{key: string, slot?: string}} Pick The slot tells apart equal things, such as two dice.
 * @typedef {"chosen" | "next" | "instead" | "end" | "closed"} PickState A thing that can be picked
 *   "instead" takes the place of what was picked last. The "end" of a path picks all the rest of it.
 */

/**
 * @param {Pick} one
 * @param {Pick} other
 */
export const isSamePick = (one, other) => one.key === other.key && one.slot === other.slot;

/** One of a prompt's listed moves. */
export class Draft {
  /** @type {Pick[]} */
  picks = [];
  #options;
  /** @type {Set<string>[]} What could come next before each pick, and after the last. */
  #next = [];
  /** @type {Map<string, Pick[] | null>} The rest of each path by its end; null if several end so. */
  #ends = new Map();

  /**
   * @param {Option[]} options
   * @param {Pick[]} [picks] They are kept if a move can still begin so.
   */
  constructor(options, picks = []) {
    this.#options = options;
    this.set(this.#fits(picks) ? picks : []);
  }

  /** @param {Pick[]} picks */
  set(picks) {
    this.picks = picks;
    this.#next = Array.from({ length: picks.length + 1 }, (_, count) => {
      const made = picks.slice(0, count);
      return new Set(this.#options.flatMap(({ steps }) => rest(steps, made) ?? []));
    });
    this.#ends.clear();
    for (const { steps } of picks.length > 0 ? this.#options : []) {
      if (!steps.every(({ isCell }) => isCell) || !rest(steps, picks)?.length) continue;
      const onward = steps.slice(picks.length).map(({ keys }) => ({ key: keys[0] }));
      const end = onward[onward.length - 1].key;
      this.#ends.set(end, this.#ends.has(end) ? null : onward);
    }
  }

  /**
   * @param {Pick} pick
   * @returns {PickState}
   */
  stateOf(pick) {
    const isNext = this.#next[this.picks.length].has(pick.key);
    // A path may come back to a cell, but a card is not picked twice.
    const mayRepeat = isNext && pick.slot === undefined;
    if (!mayRepeat && this.picks.some((made) => isSamePick(made, pick))) return "chosen";
    if (isNext) return "next";
    if (this.#next.some((keys) => keys.has(pick.key))) return "instead";
    return this.#ends.get(pick.key) ? "end" : "closed";
  }

  /**
   * @param {Pick} pick
   * @returns {Pick[]} The picks after a tap on it. A tap on something chosen puts it back.
   */
  after(pick) {
    if (this.stateOf(pick) === "chosen") {
      const place = this.picks.findLastIndex((made) => isSamePick(made, pick));
      const without = this.picks.toSpliced(place, 1);
      const canStay = pick.slot !== undefined && this.#fits(without);
      return canStay ? without : this.picks.slice(0, place);
    }
    const place = this.#next.findLastIndex((keys) => keys.has(pick.key));
    if (place >= 0) return [...this.picks.slice(0, place), pick];
    return [...this.picks, ...(this.#ends.get(pick.key) ?? [])];
  }

  /**
   * The move that these picks make, if they make one. It is certain unless more could be picked,
   * or the last step is a choice of several, which the player should be able to look over.
   * @param {Pick[]} picks
   * @returns {{move: unknown, isCertain: boolean} | undefined}
   */
  made(picks = this.picks) {
    const possible = this.#options.filter(({ steps }) => rest(steps, picks));
    const done = possible.find(({ steps }) => rest(steps, picks)?.length === 0);
    if (!done) return undefined;
    return { move: done.move, isCertain: possible.length === 1 && !done.steps.at(-1)?.isSeveral };
  }

  /** @param {Pick[]} picks */
  #fits(picks) {
    return this.#options.some(({ steps }) => rest(steps, picks));
  }
}

/** The things chosen for one of a form's selections. */
export class Selection {
  /** @type {Pick[]} */
  picks = [];
  #choices;
  #most;

  /**
   * @param {{key: string, value: unknown}[]} choices
   * @param {number} most
   */
  constructor(choices, most) {
    this.#choices = choices;
    this.#most = most;
  }

  get values() {
    return this.picks.map((pick) => this.#choices.find(({ key }) => key === pick.key)?.value);
  }

  /**
   * @param {Pick} pick
   * @returns {PickState}
   */
  stateOf(pick) {
    if (this.picks.some((made) => isSamePick(made, pick))) return "chosen";
    const count = (/** @type {{key: string}[]} */ list) =>
      list.filter(({ key }) => key === pick.key).length;
    if (count(this.picks) >= count(this.#choices)) return "closed";
    return this.picks.length < this.#most ? "next" : "instead";
  }

  /** @param {Pick} pick */
  toggle(pick) {
    const others = this.picks.filter((made) => !isSamePick(made, pick));
    const wasChosen = others.length < this.picks.length;
    this.picks = wasChosen ? others : [...others.slice(0, this.#most - 1), pick];
  }
}

/**
 * @param {Step[]} steps
 * @param {Pick[]} picks
 * @returns {string[] | null} What may be picked next for this move; null if the picks rule it out.
 */
function rest(steps, picks) {
  let [step, left] = [0, steps[0].keys];
  for (const { key } of picks) {
    if (!left.includes(key)) return null;
    left = left.toSpliced(left.indexOf(key), 1);
    if (left.length === 0) left = steps[++step]?.keys ?? [];
  }
  return left;
}
