// One table: its ready check, steps, clock, bots and record.

import { isDeepStrictEqual } from "node:util";
import { Draws } from "./draws.js";
import { Goofspiel } from "./goofspiel.js";

/** @typedef {import("./goofspiel.js").GameEvent} GameEvent */
/** @typedef {import("./goofspiel.js").Move} Move */
/**
 * @typedef {object} Viewer
 * @property {string} user
 * @property {number | null} seat Null for a spectator.
 * @property {(message: object) => void} send
 * @property {() => void} close
 */

const READY_MS = 120_000;
const BOT_MS = 600;

export class Session {
  /** @type {Set<Viewer>} */
  viewers = new Set();
  /** @type {{status: string, reason?: string, outcome?: object} | null} */
  ending = null;
  #draws = new Draws();
  /** @type {Goofspiel | null} */
  #game = null;
  /** @type {object[]} */
  #steps = [];
  /** @type {{public: {view: object, events: GameEvent[]}, private: object}[]} */
  #replay = [];
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #timedRound = 0;
  #deadline = 0;
  /** @type {(string | null)[]} Null until that seat is ready. */
  #seeds;

  /** @param {import("./tickets.js").Terms} terms @param {(result: object) => void} onEnd */
  constructor(terms, onEnd) {
    this.terms = terms;
    this.onEnd = onEnd;
    this.#seeds = terms.seats.map(({ bot }) => (bot ? "" : null));
    this.#timer = setTimeout(() => this.abandon("aborted", "not_ready"), READY_MS);
  }

  get seq() {
    return this.#game ? this.#steps.length : null;
  }

  /** Milliseconds left for each seat that must act. */
  get clocks() {
    const left = Math.max(0, Math.round(this.#deadline - performance.now()));
    const acting = this.#game && !this.ending ? this.#game.acting : [];
    return Object.fromEntries(acting.map((seat) => [seat, left]));
  }

  /** @param {Viewer} viewer @param {string} resume */
  admit(viewer, resume) {
    this.viewers.add(viewer);
    viewer.send({
      type: "welcome",
      seat: viewer.seat,
      commitment: this.#draws.commitment,
      resume,
      seq: this.seq,
      session: this.terms,
      ...(this.#game && { seeds: this.#seeds }),
    });
    if (this.#game) viewer.send(this.#frame(this.#game, viewer.seat));
    if (this.ending && !this.ending.outcome) viewer.send({ type: "ended", ...this.ending });
  }

  /** @param {number} seat @param {string} seed */
  ready(seat, seed) {
    if (this.#game || this.ending) return;
    this.#seeds[seat] ??= seed;
    if (this.#seeds.includes(null)) return;
    const seeds = this.#seeds.map(String);
    this.#game = new Goofspiel(seeds.length, this.terms.options, (items) =>
      this.#draws.shuffle(seeds, items),
    );
    this.#publish(this.#game, []);
  }

  /**
   * @param {number} seat @param {unknown} promptId @param {unknown} wanted
   * @returns {"stale_prompt" | "illegal_move" | null} Why it was refused, if it was.
   */
  move(seat, promptId, wanted) {
    const game = this.#game;
    const prompt = game && this.#prompt(game, seat);
    if (!game || !prompt || prompt.id !== promptId) return "stale_prompt";
    const move = prompt.moves.find((legal) => isDeepStrictEqual(legal, wanted));
    if (!move) return "illegal_move";
    this.#step(game, seat, move, "move", game.play(seat, move));
    return null;
  }

  /** @param {number} seat @param {string} reason */
  forfeit(seat, reason) {
    const game = this.#game;
    if (!game) return this.abandon("aborted", reason);
    if (this.ending || game.players[seat].out) return;
    const events = [{ kind: "forfeit", seat, reason }, ...game.forfeit(seat)];
    this.#step(game, seat, null, "forfeit", events);
  }

  /** End with no outcome. @param {"aborted" | "expired"} status @param {string} reason */
  abandon(status, reason) {
    if (this.ending) return;
    this.#end({ status, reason });
    for (const viewer of this.viewers) viewer.send({ type: "ended", status, reason });
  }

  /**
   * The id lasts the whole round, so that one player's bid does not make another's stale.
   * @param {Goofspiel} game @param {number | null} seat
   */
  #prompt(game, seat) {
    const moves = seat === null || this.ending ? [] : game.moves(seat);
    const id = `${this.#draws.commitment.slice(0, 8)}-${game.round}`;
    return moves.length > 0 ? { id, kind: "choose_a_card", moves } : null;
  }

  /** @param {Goofspiel} game @param {number | null} seat */
  #frame(game, seat) {
    return {
      type: "frame",
      seq: this.seq,
      ...(this.seq === 0 && { seeds: this.#seeds }),
      view: game.view(seat),
      events: this.#replay[this.#steps.length].public.events,
      prompt: this.#prompt(game, seat),
      clocks: this.clocks,
      outcome: game.outcome,
    };
  }

  /**
   * @param {Goofspiel} game @param {number} seat @param {Move | null} move
   * @param {string} cause @param {GameEvent[]} events
   */
  #step(game, seat, move, cause, events) {
    this.#steps.push({ seat, move, cause, at: Date.now() / 1000 });
    this.#publish(game, events);
  }

  /** @param {Goofspiel} game @param {GameEvent[]} events */
  #publish(game, events) {
    const bySeat = game.players.map((_, seat) => [seat, { view: game.view(seat), events }]);
    this.#replay.push({
      public: { view: game.view(null), events },
      private: Object.fromEntries(bySeat),
    });
    if (game.outcome) this.#end({ status: "finished", outcome: game.outcome });
    else this.#schedule(game);
    for (const viewer of this.viewers) viewer.send(this.#frame(game, viewer.seat));
  }

  /** Set the timer for what happens next if nobody moves. @param {Goofspiel} game */
  #schedule(game) {
    clearTimeout(this.#timer);
    if (this.#timedRound !== game.round) {
      this.#timedRound = game.round;
      this.#deadline = performance.now() + this.terms.turn_seconds * 1000;
    }
    const seat = game.acting.find((each) => this.terms.seats[each].bot) ?? game.acting[0];
    const level = this.terms.seats[seat].bot;
    if (level) {
      const move = game.botMove(seat, level);
      const play = () => this.#step(game, seat, move, "move", game.play(seat, move));
      this.#timer = setTimeout(play, BOT_MS);
    } else {
      const [lowest] = game.moves(seat);
      this.#timer = setTimeout(() => {
        const events = [{ kind: "timeout", seat }, ...game.play(seat, lowest)];
        this.#step(game, seat, lowest, "timeout", events);
      }, this.#deadline - performance.now());
    }
  }

  /** @param {NonNullable<Session["ending"]>} ending */
  #end(ending) {
    clearTimeout(this.#timer);
    this.ending = ending;
    const record = {
      server_seed: this.#draws.serverSeed.toString("hex"),
      commitment: this.#draws.commitment,
      ...(this.#game && {
        seeds: this.#seeds,
        steps: this.#steps,
        draws: this.#draws.made,
        replay: this.#replay,
      }),
    };
    this.onEnd({ session: this.terms.id, ...ending, record });
  }
}
