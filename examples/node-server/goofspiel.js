// The rules of Goofspiel. Each round a prize is turned up, and everyone bids one card in secret.
// The highest bid takes the prize, and every card that was bid is spent.

import { randomInt } from "node:crypto";
import { LAYOUT } from "./layout.js";

/** @typedef {{bid: number}} Move */
/** @typedef {{kind: string} & Record<string, unknown>} GameEvent */
/** @typedef {{ranks: number[], reason: string, results: string[]}} Outcome */
/** @typedef {{hand: number[], bid: number | null, score: number, out: boolean}} Player */

const CARDS = { type: "integer", title: "Cards each", minimum: 3, maximum: 13, default: 7 };
const CARRY = { type: "boolean", title: "A tied prize is added to the next", default: true };

export const OFFER = {
  slug: "goofspiel",
  title: "Goofspiel",
  seats: { min: 2, max: 4 },
  options_schema: { type: "object", properties: { cards: CARDS, carry: CARRY } },
  layout: LAYOUT,
};

export class Goofspiel {
  round = 1;
  carried = 0;
  /** @type {(number | null)[]} By seat, from the round before. */
  lastBids = [];
  /** @type {Outcome | null} */
  outcome = null;

  /**
   * @param {number} seats
   * @param {Record<string, unknown>} options
   * @param {(items: number[]) => number[]} shuffle
   */
  constructor(seats, options, shuffle) {
    const wanted = Number.isInteger(options.cards) ? Number(options.cards) : CARDS.default;
    const length = Math.min(Math.max(wanted, CARDS.minimum), CARDS.maximum);
    const suit = Array.from({ length }, (_, index) => index + 1);
    this.carry = typeof options.carry === "boolean" ? options.carry : CARRY.default;
    this.prizes = shuffle(suit);
    /** @type {Player[]} */
    this.players = Array.from({ length: seats }, () => ({
      hand: suit,
      bid: null,
      score: 0,
      out: false,
    }));
  }

  /** The seats that have yet to bid in this round. */
  get acting() {
    return [...this.players.keys()].filter((seat) => this.moves(seat).length > 0);
  }

  get prize() {
    return this.prizes[0] + this.carried;
  }

  /** @param {number} seat @returns {Move[]} Lowest first. */
  moves(seat) {
    const { hand, bid, out } = this.players[seat];
    return this.outcome || out || bid !== null ? [] : hand.map((card) => ({ bid: card }));
  }

  /** @param {number} seat @param {Move} move One of `moves(seat)`. @returns {GameEvent[]} */
  play(seat, move) {
    this.players[seat].bid = move.bid;
    return [{ kind: "bid_in_secret", seat }, ...this.#settleRound()];
  }

  /** @param {number} seat @returns {GameEvent[]} */
  forfeit(seat) {
    Object.assign(this.players[seat], { out: true, bid: null });
    if (this.players.filter(({ out }) => !out).length > 1) return this.#settleRound();
    this.#finish("forfeit");
    return [];
  }

  /**
   * A bid stays in its hand until all are shown, and the prizes to come are sorted, since
   * otherwise either would give away a secret.
   * @param {number | null} viewer Null for a spectator.
   */
  view(viewer) {
    const bid = viewer === null ? null : this.players[viewer].bid;
    const toCome = this.prizes.slice(1).sort((a, b) => a - b);
    return {
      ...(this.outcome ? {} : { prize: this.prize, prizes_to_come: toCome }),
      ...(bid === null ? {} : { your_bid: bid }),
      hand: viewer === null ? null : this.players[viewer].hand.filter((card) => card !== bid),
      last_bids: this.lastBids,
      scores: this.players.map(({ score }) => score),
      players: this.players.map(({ score, hand, out }, seat) => ({
        player: seat,
        score,
        cards: (!out && hand.join(" ")) || "–",
      })),
    };
  }

  /**
   * Easy bids at random, medium bids what the prize is worth, and hard usually bids one more.
   * @param {number} seat @param {string} level @returns {Move}
   */
  botMove(seat, level) {
    const moves = this.moves(seat);
    if (level === "easy") return moves[randomInt(moves.length)];
    const worth = this.prizes.slice(1).filter((prize) => prize < this.prize).length;
    const raise = level === "hard" && randomInt(4) > 0 ? 1 : 0;
    return moves[(worth + raise) % moves.length];
  }

  /** @returns {GameEvent[]} */
  #settleRound() {
    if (this.acting.length > 0) return [];
    const bids = this.players.map(({ bid }) => bid ?? 0);
    const highest = Math.max(...bids);
    const winner = bids.indexOf(highest);
    const tied = bids.lastIndexOf(highest) !== winner;
    const prize = this.prize;
    if (!tied) this.players[winner].score += prize;
    this.carried = tied && this.carry ? prize : 0;
    this.lastBids = this.players.map(({ bid }) => bid);
    for (const player of this.players) {
      player.hand = player.hand.filter((card) => card !== player.bid);
      player.bid = null;
    }
    this.prizes.shift();
    this.round += 1;
    if (this.prizes.length === 0) this.#finish("most_points");
    return [
      ...bids.flatMap((card, seat) => (card ? [{ kind: "showed", seat, card }] : [])),
      tied ? { kind: "tie", prize } : { kind: "won", seat: winner, prize },
    ];
  }

  /** @param {string} reason */
  #finish(reason) {
    const scores = this.players.map(({ score, out }) => (out ? -1 : score));
    const ranks = scores.map((own) => 1 + scores.filter((other) => other > own).length);
    const best = ranks.indexOf(1) === ranks.lastIndexOf(1) ? "won" : "drawn";
    this.outcome = { ranks, reason, results: ranks.map((rank) => (rank === 1 ? best : "lost")) };
  }
}
