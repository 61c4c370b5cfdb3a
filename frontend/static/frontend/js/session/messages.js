/**
 * Checks what a game server says before the table sees it. Anyone may run a server, so nothing is
 * taken on trust: what passes has the protocol's shape, a bounded size, and seats that exist.
 */

import { RESULTS } from "/static/games/engine/board/results.js";

const MAX_DEPTH = 32;
const MAX_VALUES = 100_000;
const MAX_LIST_LENGTH = 2000;
const MAX_TEXT_LENGTH = 10_000;
const MAX_MOVES = 10_000;
const MAX_INPUTS = 16;
const MAX_EVENTS = 1000;
const MAX_SENTENCE_LENGTH = 300;
/** This is longer than any turn with its bank, and than any pause. */
const MAX_DURATION_MS = 31 * 24 * 3600 * 1000;
const AGREEMENTS = ["pause", "resume", "draw", "stand_in", "undo"];

class Malformed extends Error {}

/**
 * @param {any} message
 * @param {number} seats How many the session has.
 * @returns {any} Only the fields that are known; null if the message is malformed.
 */
export function checked(message, seats) {
  try {
    return new Reader(seats).message(message);
  } catch (error) {
    if (error instanceof Malformed) return null;
    throw error;
  }
}

/** @param {unknown} condition */
function need(condition) {
  if (!condition) throw new Malformed();
}

/** @param {any} value */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

/** @param {unknown} value */
const text = (value, longest = MAX_SENTENCE_LENGTH) =>
  typeof value === "string" ? value.slice(0, longest) : "";

/** @param {any} ms */
const duration = (ms) => (Number.isFinite(ms) ? Math.max(0, Math.min(MAX_DURATION_MS, ms)) : null);

/** @param {any} input */
function isInput(input) {
  if (input?.type === "selection") return Array.isArray(input.choices) && isCount(input.max);
  return ["text", "number", "fixed"].includes(input?.type);
}

/** @param {unknown} form */
function isForm(form) {
  const inputs = typeof form === "object" && form ? Object.values(form) : [];
  return inputs.length > 0 && inputs.length <= MAX_INPUTS && inputs.every(isInput);
}

class Reader {
  #seats;
  #left = MAX_VALUES;

  /** @param {number} seats */
  constructor(seats) {
    this.#seats = seats;
  }

  /** @param {any} sent */
  message(sent) {
    const type = text(sent.type);
    const seq = isCount(sent.seq) ? sent.seq : null;
    switch (type) {
      case "frame":
        need(seq !== null);
        return { type, seq, ...this.#frame(sent) };
      case "welcome":
        need(sent.seat == null || this.#isSeat(sent.seat));
        return {
          type,
          seq,
          seat: sent.seat ?? null,
          commitment: text(sent.commitment, 64),
          resume: text(sent.resume, MAX_TEXT_LENGTH),
          begun: seq !== null || Boolean(sent.seeds?.length),
          // `seq` and `presence` are both additions to the protocol, which a server may lack.
          promisesPresence: "seq" in sent,
          pausesForReading: sent.pauses_for_reading === true,
          agreements: AGREEMENTS.filter(
            (kind) => Array.isArray(sent.agreements) && sent.agreements.includes(kind),
          ),
        };
      case "agreements":
        return {
          type,
          seq,
          proposals: this.#list(sent.proposals, AGREEMENTS.length).map((each) =>
            this.#proposal(each),
          ),
          paused_ms: duration(sent.paused_ms),
          stand_ins: this.#seatsIn(sent.stand_ins),
        };
      case "presence":
        return {
          type,
          present: this.#seatsIn(sent.present),
          ready: this.#seatsIn(sent.ready),
          watchers: isCount(sent.watchers) ? sent.watchers : 0,
          ready_ms: duration(sent.ready_ms),
        };
      case "pong":
        return { type, seq, clocks: sent.clocks ? this.#clocks(sent.clocks) : null };
      case "ended":
        return { type, reason: text(sent.reason), outcome: this.#outcome(sent.outcome) };
      case "error":
        return { type, code: text(sent.code), message: text(sent.message) };
      default:
        return { type };
    }
  }

  /** @param {any} sent */
  #frame({ view = null, events, prompt, clocks, banks, outcome, seeds, can_undo }) {
    this.#bound(view);
    return {
      view,
      events: this.#list(events ?? [], MAX_EVENTS).map((event) => {
        need(typeof event?.kind === "string" && (event.seat == null || this.#isSeat(event.seat)));
        return event;
      }),
      prompt: prompt ? this.#prompt(prompt) : null,
      clocks: this.#clocks(clocks),
      banks: this.#clocks(banks),
      outcome: this.#outcome(outcome),
      ...(can_undo === true && { can_undo }),
      ...(Array.isArray(seeds) && { seeds: seeds.slice(0, this.#seats).map((s) => text(s, 64)) }),
    };
  }

  /** @param {any} prompt */
  #prompt({ id, kind, moves, form }) {
    need(typeof id === "string" || typeof id === "number");
    this.#bound(id);
    const prompt = { id, kind: text(kind), moves: this.#list(moves, MAX_MOVES) };
    // A server may use the name `form` for something of its own, which is then left out.
    if (!isForm(form)) return prompt;
    this.#bound(form);
    return { ...prompt, form };
  }

  /** @param {any} sent */
  #proposal(sent) {
    need(AGREEMENTS.includes(sent?.kind) && this.#isSeat(sent.by));
    const seat = this.#isSeat(sent.seat) ? sent.seat : null;
    const days = isCount(sent.days) ? sent.days : null;
    return { kind: sent.kind, by: sent.by, seat, days, awaited: this.#seatsIn(sent.awaited) };
  }

  /** @param {any} clocks */
  #clocks(clocks) {
    const entries = Array.from({ length: this.#seats }, (_, s) => [s, duration(clocks?.[s])]);
    return Object.fromEntries(entries.filter(([, ms]) => ms !== null));
  }

  /** @param {any} outcome */
  #outcome(outcome) {
    if (outcome == null) return null;
    const ranks = this.#list(outcome.ranks, this.#seats);
    need(ranks.length === this.#seats && ranks.every(isCount) && ranks.includes(1));
    // A server may use this name for something of its own, which is then left out.
    const { results } = outcome;
    const hasResults =
      Array.isArray(results) &&
      results.length === this.#seats &&
      results.every((result) => RESULTS.includes(result));
    return { ranks, reason: text(outcome.reason), ...(hasResults && { results }) };
  }

  /** @param {any} seat */
  #isSeat(seat) {
    return isCount(seat) && seat < this.#seats;
  }

  /** @param {unknown} seats */
  #seatsIn(seats) {
    return this.#list(seats ?? [], this.#seats).filter((seat) => this.#isSeat(seat));
  }

  /**
   * @param {any} items
   * @param {number} most
   * @returns {any[]}
   */
  #list(items, most) {
    need(Array.isArray(items) && items.length <= most);
    for (const item of items) this.#bound(item);
    return items;
  }

  /** @param {unknown} value */
  #bound(value, depth = 0) {
    need(this.#left-- > 0 && depth <= MAX_DEPTH);
    if (typeof value === "string") need(value.length <= MAX_TEXT_LENGTH);
    if (typeof value !== "object" || value === null) return;
    const inner = Object.values(value);
    need(inner.length <= MAX_LIST_LENGTH);
    for (const each of inner) this.#bound(each, depth + 1);
  }
}
