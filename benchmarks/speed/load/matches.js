// Matches of Connect Four, which all play one drawn game over and over.
import { setTimeout as sleep } from "node:timers/promises";
import { fail, inLanes, job, lasting } from "./job.js";
import { percentile, startMeter } from "./meter.js";

// `seat(id, onTurn)` seats both players and returns each one's `move(seq, column)`. It calls
// `onTurn(seat, seq)` when a seat learns that the move is its own. Loaded by name, so that
// Parlour's needs none of the peers' packages.
const { seat, MAX_MOVES } = await import(`./${job.protocol}.js`);

const DRAWN_GAME = [..."257771314744647214154617633623313656555222"].map((column) => column - 1);
const WARM_UP_SECONDS = 3;
const SATURATED_SECONDS = 5;
// In a shorter run, a single slow write of the disk's would decide the p99.
const PACED_SECONDS = 15;

/** The column, from 0, of the move that follows step `seq`. */
export const columnAfter = (seq) => DRAWN_GAME[seq % DRAWN_GAME.length];

export class Matches {
  #matches = [];
  #moved = () => {};

  async growTo(count) {
    await inLanes(count - this.#matches.length, async () => {
      const match = { seq: 0, turn: 0 };
      match.move = await seat(this.#matches.push(match), (turn, seq) => {
        if (seq !== match.seq + 1) fail(`Step ${seq} followed step ${match.seq}.`);
        Object.assign(match, { seq, turn });
        this.#moved(match);
      });
    });
  }

  /**
   * Plays and measures: at `rate` moves a second in each match, at a random phase, or else flat
   * out. It stops early if a match uses up the moves that it has left.
   */
  async measure({ rate = 0, warmUp = WARM_UP_SECONDS } = {}) {
    const reached = Math.max(...this.#matches.map((match) => match.seq));
    const allowed = MAX_MOVES - reached;
    let [limit, latencies, playing] = [reached + allowed / 4, [], true];
    let cutShort;
    const playFor = (seconds) =>
      new Promise((resolve) => {
        cutShort = resolve;
        sleep(lasting(seconds)).then(resolve);
      });
    const play = (match) => {
      if (!playing || match.seq >= reached + allowed) return match.rest();
      match.sentAt = performance.now();
      match.move[match.turn](match.seq, columnAfter(match.seq));
    };
    const schedule = (match) => {
      if (!rate) return play(match);
      setTimeout(play, Math.max(0, match.due - performance.now()), match);
      match.due += lasting(1) / rate;
    };
    this.#moved = (match) => {
      latencies.push(performance.now() - match.sentAt);
      if (match.seq >= limit) cutShort();
      schedule(match);
    };
    const resting = this.#matches.map(
      (match) =>
        new Promise((rest) => {
          Object.assign(match, { rest, due: performance.now() + Math.random() * lasting(1) });
          schedule(match);
        }),
    );

    await playFor(warmUp);
    [limit, latencies] = [reached + allowed, []];
    const readMeter = startMeter();
    await playFor(rate ? PACED_SECONDS : SATURATED_SECONDS);
    // A busy machine may need longer for every match to have moved.
    while (latencies.length < this.#matches.length) await sleep(20);
    playing = false;
    const figures = readMeter(latencies.length);
    // Moves still on their way count towards latency: they may be the slowest.
    await Promise.all(resting);
    return { ...figures, p50_ms: percentile(latencies, 0.5), p99_ms: percentile(latencies, 0.99) };
  }
}
