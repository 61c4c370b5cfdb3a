/** A board with its badges, log and pacing. It shows frames, wherever they come from. */

import { h } from "/static/games/engine/board/dom.js";
import { phrase } from "/static/games/engine/board/generic/words.js";
import { Playback } from "../session/playback.js";
import { forBoard, isTakeback } from "../session/takebacks.js";
import { playSound } from "../sound/sound.js";
import { Badge } from "./badge.js";
import { describePlatformEvent, isByStandIn, Log, MAX_LINES } from "./log.js";

/**
 * @typedef {import("/static/games/engine/board/contract.js").Board} Board
 * @typedef {import("/static/games/engine/board/contract.js").Host} Host
 * @typedef {import("/static/games/engine/board/contract.js").Witness} Witness
 * @typedef {import("../session/connection.js").LiveFrame} LiveFrame
 * @typedef {{mount: (root: HTMLElement, host: Host) => Board, witness?: Witness}} BoardModule
 */

/**
 * @typedef {object} Direction
 * @property {(promptId: string, move: unknown, isConfirmed: boolean) => void} play
 * @property {(promptId: string) => boolean} isOpen Whether the viewer may still answer a prompt.
 * @property {() => string | null} [standstill] Why nobody may move, if that is so.
 * @property {() => boolean} hurried
 * @property {() => void} [turnShown] The board has passed the turn on in the middle of an animation.
 * @property {() => void} [failed] The board could not draw a frame.
 * @property {(text: string, frame: LiveFrame, news: boolean) => void} [narrated] A line was logged.
 * @property {(frame: LiveFrame, news: boolean) => void} drawn
 */

export class Stage {
  element = h("div", { class: "table-board", hidden: true });
  log = new Log();
  /** @type {LiveFrame | null} The frame that the board last drew. */
  frame = null;
  /** @type {Set<number>} */
  forfeited = new Set();
  /** @type {number | null} Whose turn the board says it is, while it animates a frame's events. */
  animatedTurn = null;
  #direction;
  /** @type {{promptId: string, move: unknown} | undefined} The latest that the board has played. */
  #played;

  /**
   * @param {BoardModule} module
   * @param {Pick<Host, "seat" | "players" | "options"> & {teams?: Host["teams"]}} setting
   * @param {Direction} direction
   */
  constructor(module, { seat, players, options, teams = null }, direction) {
    this.#direction = direction;
    this.seat = seat;
    this.players = players;
    this.teams = teams;
    this.badges = players.map((player, index) => new Badge(player, index, index === seat, teams));
    /** @type {Playback<LiveFrame>} */
    this.playback = new Playback({
      transition: (frame) => this.#transition(frame),
      animate: (event, frame) => this.#animate(event, frame),
      narrate: (event, frame, news) => this.#narrate(event, frame, news),
      draw: (frame, news) => {
        if (frame.isBrief) return;
        this.frame = frame;
        this.redraw();
        direction.drawn(frame, news);
      },
      hurried: () => !this.frame || direction.hurried(),
    });
    /** @type {Board} */
    this.board = module.mount(this.element, {
      seat,
      players,
      options,
      teams,
      play: (move, how) => this.#play(move, how?.isConfirmed === true),
      badge: (index) => this.badges[index]?.element ?? h("span"),
      showTurn: (turn) => {
        this.animatedTurn = turn;
        direction.turnShown?.();
      },
      wait: (ms) => this.playback.wait(ms),
      sound: (sound) => {
        if (!this.playback.skipping) playSound(sound);
      },
    });
  }

  /**
   * @param {LiveFrame} frame
   * @param {boolean} news
   */
  show(frame, news) {
    // The prompt on the board may just have been answered by the clock or from another device.
    const prompt = this.frame?.prompt;
    if (prompt && prompt.id !== frame.prompt?.id) this.redrawIfIdle();
    this.playback.push(frame, news);
  }

  /**
   * Shows the last of these frames at once, with the log that leads up to it.
   * @param {LiveFrame[]} frames From the first of the session. The playback must have finished.
   */
  jump(frames) {
    const events = frames.flatMap((frame) => frame.events);
    this.forfeited = new Set(events.filter(({ kind }) => kind === "forfeit").map((e) => e.seat));
    this.log.clear();
    const told = frames.flatMap((frame) => frame.events.map((event) => ({ event, frame })));
    for (const { event, frame } of told.slice(-MAX_LINES)) this.#narrate(event, frame, false);
    // A board may mark the last move by what it changed, so it is shown the frame before too.
    for (const frame of frames.slice(-2)) {
      this.frame = frame;
      this.redraw();
    }
    this.#direction.drawn(frames[frames.length - 1], false);
  }

  /** Draws the current frame again, offering its prompt only if that can still be answered. */
  redraw() {
    if (!this.frame) return;
    this.animatedTurn = null;
    this.element.hidden = false;
    try {
      const standstill = this.#direction.standstill?.();
      const prompt = this.#openPrompt();
      const isAnswered = Boolean(this.frame.prompt && !prompt && !standstill);
      const isPending = isAnswered && this.#played?.promptId === this.frame.prompt?.id;
      const pending = isPending ? this.#played?.move : undefined;
      this.element.classList.toggle("sending", isPending);
      this.board.draw({ ...forBoard(this.frame), prompt, isAnswered, pending, standstill });
    } catch (error) {
      reportError(error);
      this.#direction.failed?.();
    }
  }

  /** Redraws, unless an animation is running, which redraws when it ends. */
  redrawIfIdle() {
    if (!this.playback.backlog) this.redraw();
  }

  /**
   * The board's final score, if it has one and can make sense of the frame.
   * @param {import("/static/games/engine/board/contract.js").Frame} frame
   */
  summary(frame) {
    try {
      return this.board.summary?.(frame);
    } catch (error) {
      reportError(error);
      return undefined;
    }
  }

  /**
   * One of the prompt's moves in words, which are the board's own if it has any.
   * @param {unknown} move
   */
  describeMove(move) {
    return (
      (this.frame && this.board.describeMove?.(move, forBoard(this.frame))) ||
      phrase(move, this.players)
    );
  }

  /**
   * Gives the board the reason why the rules refused a move.
   * @param {string} reason
   * @returns {boolean} Whether the board shows it.
   */
  refuse(reason) {
    // An older board may have a property of this name for something else.
    return typeof this.board.refused === "function" && this.board.refused(reason) === true;
  }

  /** @param {LiveFrame} frame */
  #transition(frame) {
    this.element.classList.remove("sending");
    if (typeof this.board.transition !== "function") return undefined;
    // A board animates play going forward, so a takeback is only drawn.
    if (frame.events.some(isTakeback)) return undefined;
    return Promise.resolve().then(() => this.board.transition?.(frame));
  }

  /**
   * @param {import("/static/games/engine/board/contract.js").GameEvent} event
   * @param {LiveFrame} frame
   */
  async #animate(event, frame) {
    if (!isTakeback(event)) await this.board.animate(event, { ...frame, prompt: null });
  }

  #openPrompt() {
    const prompt = this.frame?.prompt;
    return prompt && this.#direction.isOpen(prompt.id) ? prompt : null;
  }

  /**
   * @param {unknown} move
   * @param {boolean} isConfirmed
   */
  #play(move, isConfirmed) {
    const prompt = this.#openPrompt();
    if (!prompt) return;
    this.#played = { promptId: prompt.id, move };
    this.#direction.play(prompt.id, move, isConfirmed);
    this.redraw();
  }

  /**
   * @param {import("/static/games/engine/board/contract.js").GameEvent} event
   * @param {LiveFrame} frame The one that has the event.
   * @param {boolean} news
   */
  #narrate(event, frame, news) {
    if (event.kind === "forfeit") this.forfeited.add(event.seat);
    const line = describePlatformEvent(event, this.players) ?? this.board.describe(event);
    if (!line) return;
    const text = this.log.add(line, event.seat, isByStandIn(event, frame));
    this.#direction.narrated?.(text, frame, news);
    if (news) this.log.announce(text);
  }
}
