/** Moves a stage back and forth through the stored frames of a session that has ended. */

import { Stage } from "../table/stage.js";

/**
 * @typedef {object} Recording What `sessions/{id}/replay/` answers.
 * @property {Record<string, any>} options
 * @property {import("/static/games/engine/board/contract.js").Player[]} seats
 * @property {number[] | null} teams
 * @property {number | null} seat
 * @property {string} end_reason
 * @property {(import("/static/games/engine/board/contract.js").Frame & {seat: number | null, stand_in?: boolean})[]} frames
 */

/** How long autoplay rests on a step at normal speed, once its animation is over. */
const REST_MS = 600;

export class Replay {
  /** The step that was last asked for. The board may still be on its way there. */
  step = 0;
  playing = false;
  #frames;
  #changed;
  /** Counts requests, so that a waiting one can tell that a newer one has replaced it. */
  #requests = 0;

  /**
   * @param {import("../table/stage.js").BoardModule} board
   * @param {Recording} recording
   * @param {() => void} changed Called when the step, the drawn frame or autoplay changes.
   */
  constructor(board, { seat, seats, teams, options, frames }, changed) {
    this.#frames = frames.map((frame) => ({ ...frame, prompt: null, clocks: {} }));
    this.#changed = changed;
    this.last = frames.length - 1;
    this.stage = new Stage(
      board,
      { seat, players: seats, options, teams },
      {
        play: () => {},
        isOpen: () => false,
        hurried: () => document.hidden,
        drawn: ({ seq }) => {
          const next = frames[seq + 1];
          this.stage.badges.forEach((badge, index) => {
            const acting = index === next?.seat;
            const step = acting ? next : frames.findLast((f) => f.seq <= seq && f.seat === index);
            badge.show({ acting, away: false, held: step?.stand_in });
          });
          changed();
        },
      },
    );
  }

  /**
   * Stops autoplay and shows a step at once.
   * @param {number} step
   */
  jump(step) {
    this.playing = false;
    void this.#show(step, false);
  }

  /** Stops autoplay and shows the next step happening. */
  next() {
    this.playing = false;
    void this.#show(this.step + 1, true);
  }

  pause() {
    this.playing = false;
    this.#changed();
  }

  /** Plays on to the end, or from the start if that is where it stands. */
  async play() {
    this.playing = true;
    let step = this.step === this.last ? 0 : this.step + 1;
    while (await this.#show(step, true)) {
      if (step >= this.last) return this.pause();
      const request = this.#requests;
      await new Promise((resolve) => setTimeout(resolve, REST_MS / this.stage.playback.speed));
      if (request !== this.#requests || !this.playing) return;
      step += 1;
    }
  }

  /** Stops playing, and makes no further callbacks. */
  close() {
    this.playing = false;
    this.#requests += 1;
    this.stage.playback.skip();
  }

  /**
   * @param {number} wanted
   * @param {boolean} animated
   * @returns {Promise<boolean>} Whether it is still the latest request, now that it is drawn.
   */
  async #show(wanted, animated) {
    const request = ++this.#requests;
    const step = Math.max(0, Math.min(this.last, wanted));
    const { playback } = this.stage;
    this.step = step;
    this.#changed();
    // An animation that is under way would otherwise draw its own frame over this one.
    playback.skip();
    await playback.finished;
    if (request !== this.#requests) return false;
    if (animated && this.stage.frame?.seq === step - 1) this.stage.show(this.#frames[step], true);
    else this.stage.jump(this.#frames.slice(0, step + 1));
    await playback.finished;
    return request === this.#requests;
  }
}
