/** Shows frames on a board one after another, at a pace that a person can follow. */

/**
 * @typedef {import("/static/games/engine/board/contract.js").Frame} Frame
 * @typedef {import("/static/games/engine/board/contract.js").GameEvent} GameEvent
 */

/**
 * @template {Frame} Shown
 * @typedef {object} Screen
 * @property {(frame: Shown) => Promise<void> | undefined} [transition]
 * @property {(event: GameEvent, frame: Shown) => Promise<void>} animate
 * @property {(event: GameEvent, frame: Shown, news: boolean) => void} narrate
 * @property {(frame: Shown, news: boolean) => void} draw
 * @property {() => boolean} hurried Whether there is no time or no audience for animation.
 */

const UNHURRIED_LAG_MS = 3000;
const MAX_LAG_MS = 12000;
const MAX_QUEUED = 60;

/** @template {Frame} Shown */
export class Playback {
  /** How many times faster than usual animations run. */
  speed = 1;
  /** Settles once every frame pushed so far is drawn. */
  finished = Promise.resolve();
  #screen;
  /** @type {{frame: Shown, news: boolean, arrived: number}[]} The first is being shown. */
  #queue = [];
  #skipping = false;
  /** @type {Set<() => void>} */
  #waits = new Set();

  /** @param {Screen<Shown>} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** @returns {number} How many frames have arrived and are not yet drawn. */
  get backlog() {
    return this.#queue.length;
  }

  /** @returns {Shown | undefined} The frame whose events are being animated. */
  get current() {
    return this.#queue[0]?.frame;
  }

  /** @returns {boolean} */
  get skipping() {
    return this.#skipping || this.#lag() > MAX_LAG_MS || this.#screen.hurried();
  }

  /**
   * @param {Shown} frame
   * @param {boolean} news False for the past, which is logged and drawn without animation.
   */
  push(frame, news) {
    this.#queue.push({ frame, news, arrived: performance.now() });
    if (this.#queue.length === 1) this.finished = this.#run();
    else if (!news || this.#queue.length > MAX_QUEUED) this.skip();
  }

  /** Jumps to the latest frame. */
  skip() {
    this.#skipping = this.#queue.length > 0;
    for (const end of this.#waits) end();
  }

  /**
   * @param {number} ms
   * @returns {Promise<void>}
   */
  wait(ms) {
    if (this.skipping) return Promise.resolve();
    const pace = Math.min(1, UNHURRIED_LAG_MS / Math.max(1, this.#lag()));
    return new Promise((resolve) => {
      const end = () => {
        this.#waits.delete(end);
        resolve();
      };
      this.#waits.add(end);
      setTimeout(end, (ms * pace) / this.speed);
    });
  }

  /** How long the next frame has been kept waiting. */
  #lag() {
    const next = this.#queue[1];
    return next ? performance.now() - next.arrived : 0;
  }

  async #run() {
    for (let item = this.#queue[0]; item; item = this.#queue[0]) {
      const { frame, news } = item;
      // A board's fault in one frame must not stop the frames after it.
      const transition = news && !this.skipping && this.#screen.transition?.(frame);
      if (transition) await transition.catch(reportError);
      for (const event of frame.events) {
        try {
          if (news && !this.skipping) await this.#screen.animate(event, frame);
          this.#screen.narrate(event, frame, news);
        } catch (error) {
          reportError(error);
        }
      }
      this.#queue.shift();
      try {
        this.#screen.draw(frame, news);
      } catch (error) {
        reportError(error);
      }
    }
    this.#skipping = false;
  }
}
