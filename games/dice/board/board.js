/** The dice table. */

import { h } from "../../engine/board/dom.js";
import { gettext, ngettext } from "../../engine/board/i18n.js";
import { shortcut } from "../../engine/board/keys.js";
import { seatsThat } from "../../engine/board/results.js";
import { actions } from "./actions.js";
import { TUMBLE_MS } from "./die.js";
import { help } from "./help.js";
import { judge, sameFaces } from "./selection.js";
import { standings, summary } from "./standings.js";
import { Throw } from "./throw.js";
import { tray } from "./tray.js";
import { describe, describeMove, number } from "./words.js";

export { witness } from "./witness.js";

/**
 * @typedef {import("../../engine/board/contract.js").GameEvent} GameEvent
 * @typedef {import("./types.js").Frame} Frame
 * @typedef {import("./types.js").Move} Move
 * @typedef {import("./types.js").View} View
 */

/** How long each moment stays for a person to take it in, in milliseconds. */
const PACE = { read: 550, pick: 750, lift: 220, hot_dice: 900, bank: 1000, bust: 1500, last: 1800 };

/**
 * @param {HTMLElement} root
 * @param {import("../../engine/board/contract.js").Host} host
 * @returns {import("../../engine/board/contract.js").Board<View, Move>}
 */
export function mount(root, host) {
  const nameOf = (/** @type {number} */ seat) => host.players[seat]?.name ?? "";
  const players = standings(host);
  const dice = new Throw(onPick);
  const felt = tray(dice.element);
  const buttons = actions(host.play);
  buttons.element.hidden = host.seat === null;
  root.replaceChildren(
    h("div", { class: "dice-board" }, players.element, felt.element, buttons.element),
  );

  /** @type {View} What is showing: the last frame's view, moved on by the events since. */
  let view = {
    scores: host.players.map(() => 0),
    turn: 0,
    roll: [],
    turn_points: 0,
    kept: [],
    keeps: [],
    out: [],
    last_turns: null,
  };
  /** @type {Frame["prompt"]} */
  let prompt = null;
  /** @type {Frame["outcome"]} */
  let outcome = null;
  /** @type {Frame["standstill"]} */
  let standstill;
  /** @type {Frame["pending"]} */
  let pending;
  /** Identifies the prompt for which the current dice were picked. */
  let decision = "";
  /** Counts redraws, so that an animation can tell when a newer frame has replaced it. */
  let draws = 0;

  function render() {
    const picked = dice.picked;
    const judged = prompt && judge(picked, view.keeps);
    const stake = view.turn_points + (judged?.keep?.points ?? 0);
    const left = view.roll.length - picked.length;
    const focused = document.activeElement;

    players.show(view, outcome || standstill ? null : view.turn, stake);
    felt.showBanner(banner());
    felt.showAside(view);
    felt.showVerdict(judged);
    dice.offer(Boolean(prompt), prompt && view.keeps);
    buttons.show(
      prompt && judged?.keep
        ? {
            moves: prompt.moves.filter((move) => sameFaces(move.keep, picked)),
            left: left || host.options.dice,
            hot: left === 0,
            stake,
            reaches: !view.last_turns && view.scores[view.turn] + stake >= host.options.target,
          }
        : null,
      pending,
    );

    // A disabled button drops the focus, so the tray holds it until there are dice to pick.
    if (focused?.matches(":disabled") && root.contains(focused)) holdFocus();
    if (prompt && document.activeElement === felt.element) dice.focus();
  }

  function holdFocus() {
    felt.element.focus({ preventScroll: true });
  }

  function banner() {
    const goal = gettext("Target %(target)s", { target: number(host.options.target) });
    if (outcome) return { seat: null, mine: false, title: gettext("Game over"), goal };
    if (standstill) return { seat: view.turn, mine: false, title: standstill, goal };
    if (pending) return { seat: view.turn, mine: true, title: gettext("Sending…"), goal };
    const mine = view.turn === host.seat;
    const name = nameOf(view.turn);
    const title = mine ? gettext("Your turn") : gettext("%(name)s is playing", { name });
    if (!view.last_turns?.length) return { seat: view.turn, mine, title, goal };
    const best = Math.max(...view.scores.filter((_, seat) => !view.out.includes(seat)));
    const chase = gettext("Last round: beat %(points)s", { points: number(best) });
    return { seat: view.turn, mine, title, goal: chase };
  }

  function onPick() {
    host.sound("place");
    render();
  }

  /** @param {Frame} frame */
  function draw(frame) {
    draws += 1;
    ({ prompt, outcome, standstill, pending } = frame);
    view = { ...frame.view };
    if (dice.element.contains(document.activeElement) && decision !== decisionOf(view)) holdFocus();
    dice.show(view.roll);
    dice.pick(decision === decisionOf(view) ? dice.picked : []);
    decision = decisionOf(view);
    felt.announce(outcome && result(outcome));
    render();
  }

  /** @param {import("../../engine/board/contract.js").Outcome} outcome */
  function result(outcome) {
    const winners = [...seatsThat(outcome, "won"), ...seatsThat(outcome, "drawn")];
    const title = winners.map(nameOf).join(" · ");
    const detail = ngettext("Winner", "Joint winners", winners.length);
    return { tone: /** @type {const} */ ("good"), title, detail };
  }

  /**
   * Animates one event. It is a generator that changes the board and yields each pause.
   * @param {GameEvent} event
   * @param {Frame} frame
   * @returns {Generator<number>}
   */
  function* script(event, frame) {
    const { seat } = event;
    const mine = seat === host.seat;
    switch (event.kind) {
      case "roll": {
        if (seat !== view.turn) clearTurn();
        view = { ...view, turn: seat, roll: event.faces };
        host.sound("roll");
        dice.roll(event.faces);
        yield TUMBLE_MS;
        dice.land();
        // A player who is about to choose needs no time set aside to read the roll.
        if (!(mine && event === frame.events.at(-1))) yield PACE.read;
        break;
      }
      case "keep": {
        const seen = mine && sameFaces(dice.picked, event.faces);
        dice.pick(event.faces);
        if (!seen) {
          host.sound("place");
          yield PACE.pick;
        }
        dice.liftPicked();
        const keep = { faces: event.faces, points: event.points };
        view = { ...view, kept: [...view.kept, keep], turn_points: event.turn_points };
        yield PACE.lift;
        break;
      }
      case "hot_dice":
        host.sound("hit");
        felt.announce({ tone: "good", title: gettext("Hot dice!"), detail: "" });
        yield PACE.hot_dice;
        break;
      case "bank": {
        host.sound("score");
        const scores = view.scores.map((score, other) => (other === seat ? event.total : score));
        view = { ...view, scores, turn_points: 0 };
        felt.announce({
          tone: "good",
          title: `+${number(event.points)}`,
          detail: gettext("Banked"),
        });
        yield PACE.bank;
        clearTurn();
        break;
      }
      case "bust": {
        host.sound("fail");
        const detail = event.lost
          ? gettext("Nothing scores: %(points)s lost", { points: number(event.lost) })
          : gettext("Nothing scores");
        felt.announce({ tone: "bad", title: gettext("Bust!"), detail });
        yield PACE.bust;
        clearTurn();
        break;
      }
      case "last_round": {
        view = { ...view, last_turns: [...host.players.keys()].filter((other) => other !== seat) };
        const detail = gettext("%(name)s has reached the target", { name: nameOf(seat) });
        felt.announce({ tone: "good", title: gettext("Last round"), detail });
        yield PACE.last;
        break;
      }
      case "forfeit":
        view = { ...view, out: [...view.out, seat] };
        break;
    }
  }

  function clearTurn() {
    view = { ...view, kept: [], turn_points: 0 };
  }

  /**
   * @param {GameEvent} event
   * @param {Frame} frame
   */
  async function animate(event, frame) {
    const started = draws;
    prompt = outcome = standstill = null;
    pending = undefined;
    felt.announce(null);
    render();
    if (event.kind === "roll") decision = "";
    for (const pause of script(event, frame)) {
      render();
      host.showTurn(view.turn);
      await host.wait(pause);
      if (draws !== started) return;
    }
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    if (!prompt || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return false;
    const pressed = shortcut(event);
    if (pressed === "R" || pressed === "B") {
      (pressed === "R" ? buttons.roll : buttons.bank).click();
      return true;
    }
    if (pressed === "A") {
      const best = view.keeps[0].faces;
      dice.pick(sameFaces(dice.picked, best) ? [] : best);
    } else if (view.roll.includes(Number(pressed))) dice.cycle(Number(pressed));
    else return false;
    onPick();
    return true;
  }

  return {
    draw,
    animate,
    key,
    describe: (event) => describe(event, nameOf(event.seat)),
    describeMove,
    help: () => help(host.options),
    summary: (frame) => summary(host, frame),
  };
}

/** @param {View} view */
function decisionOf({ turn, roll, kept, scores }) {
  return JSON.stringify([turn, roll, kept, scores]);
}
