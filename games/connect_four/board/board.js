/** The Connect Four table. */

import { h, reducedMotion } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { shortcut } from "../../engine/board/keys.js";
import { EMPTY, landingCell } from "./cells.js";
import { grid, picture } from "./grid.js";
import { help } from "./help.js";
import { scoreboard, summary } from "./score.js";
import { describe, roundResult } from "./words.js";

/**
 * @typedef {import("../../engine/board/contract.js").GameEvent} GameEvent
 * @typedef {import("./types.js").Frame} Frame
 * @typedef {import("./types.js").Move} Move
 * @typedef {import("./types.js").View} View
 */

/** How long each moment stays for a person to take it in, in milliseconds. */
const PACE = { bounce: 140, line: 2000, finalLine: 1200, empty: 400 };
const NO_DISCS = { cells: EMPTY, last: null, line: [] };

/**
 * @param {HTMLElement} root
 * @param {import("../../engine/board/contract.js").Host} host
 * @returns {import("../../engine/board/contract.js").Board<View, Move>}
 */
export function mount(root, host) {
  const score = scoreboard(host);
  const columns = grid(host.seat, choose);
  const caption = h("p", { class: "c4-caption" });
  const felt = h("div", { class: "c4-felt" }, columns.element, caption);
  root.replaceChildren(h("div", { class: "c4-board" }, score.element, felt));

  /** @type {View} What is showing: the last frame's view, moved on by the events since. */
  let view = { ...NO_DISCS, turn: 0, round: 1, wins: [0, 0], winners: [], previous: null };
  /** @type {Move[]} */
  let moves = [];
  let over = false;
  /** @type {number | undefined} The cell of the viewer's disc that is not stored yet. */
  let pending;
  /** @type {Frame["standstill"]} */
  let standstill;
  /** Counts redraws, so that an animation can tell when a newer frame has replaced it. */
  let draws = 0;

  function render() {
    const roundOver = view.winners.length === view.round;
    const open = moves.map((move) => move.column);
    score.show(view, over || roundOver || standstill ? null : view.turn);
    columns.show(view, open, pending);
    felt.classList.toggle("mine", open.length > 0);
    caption.classList.toggle("result", roundOver);
    if (roundOver) caption.replaceChildren(latestResult());
    else if (over) caption.replaceChildren(gettext("Game over"));
    else if (view.previous) {
      // For whoever missed the end of the round: in another tab, offline, or stepping a replay.
      const words = h("span", {}, h("small", {}, latestResult()), whoseTurn());
      caption.replaceChildren(picture(view.previous), words);
    } else caption.replaceChildren(whoseTurn());
  }

  function latestResult() {
    return roundResult(view.winners.length, view.winners.at(-1) ?? null, host.players);
  }

  function whoseTurn() {
    if (standstill) return standstill;
    if (moves.length) return gettext("Choose a column.");
    if (pending !== undefined) return gettext("Sending…");
    return gettext("%(name)s is playing", { name: host.players[view.turn]?.name ?? "" });
  }

  /** @param {number} column */
  function choose(column) {
    const move = moves.find((each) => each.column === column);
    if (move) host.play(move);
    return Boolean(move);
  }

  /** @param {Frame} frame */
  function draw(frame) {
    draws += 1;
    view = frame.view;
    moves = frame.prompt?.moves ?? [];
    over = Boolean(frame.outcome);
    standstill = frame.standstill;
    const wasPending = pending !== undefined;
    pending = frame.pending && landingCell(view.cells, frame.pending.column);
    render();
    if (pending !== undefined && !wasPending && !reducedMotion()) columns.fall(pending);
  }

  /** @param {Partial<View>} change */
  function show(change) {
    view = { ...view, ...change };
    moves = [];
    over = false;
    standstill = null;
    pending = undefined;
    render();
  }

  /**
   * Animates one event. It is a generator that changes the board and yields each pause.
   * @param {GameEvent} event
   * @param {Frame} frame
   * @returns {Generator<number>}
   */
  function* script(event, frame) {
    switch (event.kind) {
      case "drop": {
        const { seat, cell } = event;
        const cells = `${view.cells.slice(0, cell)}${seat}${view.cells.slice(cell + 1)}`;
        const hasFallen = cell === pending;
        show({ cells, last: cell, turn: seat });
        if (!reducedMotion() && !hasFallen) yield columns.fall(cell);
        host.sound("place");
        yield PACE.bounce;
        break;
      }
      case "round_over": {
        const { winner, line, wins } = event;
        show({ line, wins, winners: frame.view.winners });
        const lost = host.seat !== null && winner === 1 - host.seat;
        host.sound(lost ? "fail" : "score");
        yield frame.outcome ? PACE.finalLine : PACE.line;
        break;
      }
      case "round_start":
        if (view.cells !== EMPTY && !reducedMotion()) {
          host.sound("roll");
          columns.empty(PACE.empty);
          yield PACE.empty;
        }
        show({ ...NO_DISCS, round: event.round, turn: event.starter });
        break;
    }
  }

  /**
   * @param {GameEvent} event
   * @param {Frame} frame
   */
  async function animate(event, frame) {
    const started = draws;
    for (const pause of script(event, frame)) {
      await host.wait(pause);
      if (draws !== started) return;
    }
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      return !over && host.seat !== null && columns.moveFocus(event.key === "ArrowLeft" ? -1 : 1);
    }
    return !event.repeat && choose(Number(shortcut(event)));
  }

  return {
    draw,
    animate,
    key,
    describe: (event) => describe(event, host.players),
    describeMove: ({ column }) => gettext("Play column %(column)s?", { column }),
    help: () => help(host.options),
    summary: (frame) => summary(host, frame.view),
  };
}
