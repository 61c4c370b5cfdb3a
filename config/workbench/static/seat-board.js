/** The board of one seat or the spectator, on the same stage as at a real table. */

import { checked } from "/static/frontend/js/session/messages.js";
import { describeCause } from "/static/frontend/js/table/log.js";
import { resultPanel } from "/static/frontend/js/table/result.js";
import { Stage } from "/static/frontend/js/table/stage.js";
import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { viewerName } from "./words.js";

/**
 * @typedef {import("./types.js").PlayableReport} Report
 * @typedef {import("/static/frontend/js/table/stage.js").BoardModule} BoardModule
 * @typedef {import("/static/frontend/js/session/connection.js").LiveFrame} LiveFrame
 */

export class SeatBoard {
  element = h("div", {
    class: "bench-board",
    tabindex: -1,
    onkeydown: (event) => this.#key(event),
  });
  note = h("p", { class: "bench-note", role: "alert" });
  result = h("div");
  log = h("div");
  /** @type {Stage | undefined} */
  stage;
  #seat;
  #report;
  #act;
  /** @type {number | undefined} The id of the position that the board was last given. */
  #shown;
  /** @type {string | null} The prompt for which a move is on its way. */
  #answered = null;
  #hadFocus = false;

  /**
   * @param {number | null} seat
   * @param {Report} report
   * @param {import("./types.js").Act} act
   */
  constructor(seat, report, act) {
    this.#seat = seat;
    this.#report = report;
    this.#act = act;
  }

  /**
   * @param {Report} report
   * @param {BoardModule | null} module Null if the board could not be loaded.
   */
  show(report, module) {
    this.#report = report;
    const { at, reached, position } = report;
    const { id } = reached[at];
    this.#hadFocus = this.element.contains(document.activeElement);
    if (id === this.#shown) this.stage?.redrawIfIdle();
    else {
      const isNext = this.#shown !== undefined && reached[at - 1]?.id === this.#shown;
      [this.#shown, this.#answered] = [id, null];
      setText(this.note, "");
      const frame = this.#checked(position.frames);
      if (frame && isNext && this.stage) this.stage.show(frame, true);
      else this.#mount(module, frame);
    }
    this.#showBadges();
    this.#keepFocus();
  }

  /** Keeps the keyboard's place when the control that had the focus has gone. */
  #keepFocus() {
    const isLost = document.activeElement === document.body;
    if (this.#hadFocus && isLost) this.element.focus({ preventScroll: true });
  }

  /**
   * A board is mounted anew for a jump, since it may keep what it has drawn by the step's number.
   * @param {BoardModule | null} module
   * @param {LiveFrame | null} frame
   */
  #mount(module, frame) {
    this.stage?.playback.skip();
    this.stage = undefined;
    this.element.replaceChildren();
    this.result.replaceChildren();
    if (!module || !frame) return;
    const { frames, options, teams } = this.#report.position;
    const players = frames.slice(1).map((_, seat) => ({ name: viewerName(seat), bot: null }));
    const setting = { seat: this.#seat, players, options, teams };
    try {
      const stage = new Stage(this.#seat === null ? module : muted(module), setting, {
        play: (prompt, move) => void this.#play(prompt, move),
        isOpen: (prompt) => this.#isOpen(prompt),
        hurried: () => document.hidden,
        drawn: () => {
          this.#showResult();
          this.#showBadges();
          this.#keepFocus();
        },
      });
      this.stage = stage;
      // Every name here has the same initial, so the avatars show the seats' numbers.
      for (const [seat, { element }] of stage.badges.entries()) {
        element.querySelector(".avatar")?.replaceChildren(String(seat));
      }
      this.element.append(stage.element);
      this.log.replaceChildren(stage.log.element);
      // Every board tells of every move, and a screen reader needs to hear only one of them.
      if (this.#seat === null) this.element.append(stage.log.voice);
      else stage.log.voice.remove();
      stage.jump([...this.#earlierFrames(frame), frame]);
    } catch (error) {
      reportError(error);
    }
  }

  /**
   * The frames that lead up to this one, for the log. A jump draws only the last of them.
   * @param {LiveFrame} frame
   * @returns {LiveFrame[]}
   */
  #earlierFrames(frame) {
    const { at, reached, position } = this.#report;
    const before = position.framesBefore && this.#checked(position.framesBefore);
    const seat = this.#seat ?? -1;
    const events = reached
      .slice(0, at)
      .flatMap((each) => each.events.flatMap((event) => event.private[seat] ?? event.public ?? []));
    return at ? [{ ...(before ?? frame), prompt: null, events }] : [];
  }

  /**
   * This viewer's frame, as a real table would pass it to the board.
   * @param {import("./types.js").Frame[]} frames
   * @returns {LiveFrame | null}
   */
  #checked(frames) {
    const { at, position } = this.#report;
    const seats = frames.length - 1;
    const seq = frames === position.frames ? at : at - 1;
    // There is no clock, but a board learns from `clocks` whose turn it is.
    const owing = [...frames.keys()].filter((seat) => frames[seat].prompt);
    const clocks = Object.fromEntries(owing.map((seat) => [seat, 0]));
    const frame = checked({ ...frames[this.#seat ?? seats], type: "frame", seq, clocks }, seats);
    if (!frame && seq === at) {
      const note = gettext(
        "A table would ignore this frame. It is too big, or an event has no kind or names a seat that does not exist.",
      );
      setText(this.note, note);
    }
    return frame;
  }

  /** @param {string} prompt */
  #isOpen(prompt) {
    const { isLoaded, bots, botsMayPlay, position } = this.#report;
    const seat = this.#seat ?? -1;
    const isBots = botsMayPlay && seat in bots;
    return isLoaded && !isBots && position.prompts[seat] === prompt && this.#answered !== prompt;
  }

  /**
   * @param {string} prompt
   * @param {unknown} move
   */
  async #play(prompt, move) {
    this.#answered = prompt;
    this.#hadFocus = this.element.contains(document.activeElement);
    setText(this.note, "");
    const refusal = await this.#act("move", { seat: this.#seat, prompt, move });
    if (this.#answered === prompt) this.#answered = null;
    this.stage?.redrawIfIdle();
    this.#keepFocus();
    if (!refusal || refusal.code === "stale_prompt") return;
    if (refusal.code === "illegal_move" && this.stage?.refuse(refusal.message)) return;
    setText(this.note, refusal.message);
  }

  /** The result as this viewer would get it at a table. */
  #showResult() {
    const { stage } = this;
    const outcome = stage?.frame?.outcome;
    if (!stage?.frame || !outcome) return this.result.replaceChildren();
    const { frame, players, seat } = stage;
    const { teams } = this.#report.position;
    const cause = describeCause(frame.events, players);
    const result = { outcome, players, teams, seat, cause, summary: stage.summary(frame) };
    const panel = resultPanel(result);
    // A name would make each of these a landmark, and several have the same heading.
    panel.ariaLabel = null;
    this.result.replaceChildren(panel);
  }

  #showBadges() {
    const owing = this.stage?.frame?.clocks ?? {};
    this.stage?.badges.forEach((badge, seat) => {
      badge.show({ acting: seat in owing, away: false, held: seat in this.#report.bots });
    });
  }

  /**
   * A board's shortcuts work while the focus is on that board.
   * @param {KeyboardEvent} event
   */
  #key(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = /** @type {Element} */ (event.target);
    if (target.closest("input, textarea, select")) return;
    if (this.stage?.board.key?.(event)) event.preventDefault();
  }
}

/**
 * The spectator's board makes the sounds for all of them.
 * @param {BoardModule} module
 * @returns {BoardModule}
 */
function muted(module) {
  return { mount: (root, host) => module.mount(root, { ...host, sound: () => {} }) };
}
