/** What players agree on: the menu that proposes it, and the notices that answer. */

import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { Countdown } from "../../session/countdown.js";
import { openMenu } from "./menu.js";
import { Takeback, takebackOffer } from "./takeback.js";
import { proposed, proposedByMe, questionFor, resumesBy } from "./words.js";

/**
 * @typedef {import("./words.js").Kind} Kind
 * @typedef {{kind: Kind, by: number, seat: number | null, days: number | null, awaited: number[]}} Proposal
 * @typedef {[label: string, act: () => void]} Choice
 * @typedef {{text: string, choices: Choice[], timed?: boolean}} Notice
 */

export class Agreements {
  element = h("div", { class: "table-notices" });
  /** @type {number[]} The seats that a bot holds. */
  standIns = [];
  #stage;
  #isSlow;
  #send;
  #isShowing;
  #takeback;
  /** @type {Kind[]} */
  #kinds = [];
  /** @type {Proposal[]} */
  #proposals = [];
  /** @type {Countdown | null} */
  #pause = null;
  #pauseEnd = h("small");
  /** @type {number[]} */
  #disconnected = [];
  /** @type {Map<number, boolean>} Who let their last turn run out, and whether to point it out. */
  #timedOut = new Map();
  /** @type {string[]} */
  #acting = [];
  #justArrived = false;
  #wasUnsent = false;
  #drawn = "";

  /**
   * @param {import("../stage.js").Stage} stage
   * @param {boolean} isSlow
   * @param {(message: Record<string, unknown>) => void} send
   * @param {() => boolean} isShowing
   */
  constructor(stage, isSlow, send, isShowing) {
    this.#stage = stage;
    this.#isSlow = isSlow;
    this.#send = (/** @type {Record<string, unknown>} */ message) => {
      this.#wasUnsent = false;
      this.#takeback.sending(message);
      send(message);
    };
    this.#isShowing = isShowing;
    this.#takeback = new Takeback(stage);
  }

  get isPaused() {
    return this.#pause !== null;
  }

  /** What the others wait for the viewer to answer, or else an empty string. */
  get question() {
    const { seat, players } = this.#stage;
    const names = players.map(({ name }) => name);
    return questionFor(seat, this.#proposals, names);
  }

  get canPropose() {
    return this.#offers().length > 0;
  }

  get canTakeBack() {
    return this.#takeback.hasMove && this.#mayPropose("undo") && !this.isPaused;
  }

  askForTakeback() {
    if (this.#takeback.acceptsPress()) this.#send({ type: "propose", kind: "undo" });
  }

  /** The viewer's request was lost with the connection. */
  noteUnsent() {
    this.#wasUnsent = true;
  }

  /** @param {any} message Any of the server's. */
  hear(message) {
    if (message.type === "welcome") {
      this.#kinds = message.agreements;
      [this.#proposals, this.#pause, this.standIns] = [[], null, []];
      this.#justArrived = true;
    } else if (message.type === "presence") {
      const seats = [...this.#stage.players.keys()];
      this.#disconnected = seats.filter((seat) => !message.present.includes(seat));
    } else if (message.type === "agreements") {
      if (!this.#justArrived) this.#narrate(message);
      for (const seat of this.standIns) this.#timedOut.delete(seat);
      this.#proposals = message.proposals;
      this.#pause = message.paused_ms === null ? null : new Countdown(message.paused_ms);
      this.standIns = message.stand_ins;
      const isLooking = this.#justArrived && this.#isShowing() && !document.hidden;
      if (isLooking && this.#isHeld) this.#send({ type: "take_back" });
    }
  }

  /** @param {import("../../session/connection.js").LiveFrame} frame */
  saw(frame) {
    const { events, clocks } = frame;
    this.#takeback.saw(frame);
    this.#justArrived = false;
    const late = events.find(({ kind }) => kind === "timeout");
    if (late) this.#timedOut.set(late.seat, true);
    for (const seat of late ? [] : this.#acting) {
      if (this.#acting.length === 1 || !(seat in clocks)) this.#timedOut.delete(Number(seat));
    }
    this.#acting = Object.keys(clocks);
  }

  /** @param {HTMLElement} parent */
  openMenu(parent) {
    openMenu(parent, this.#offers());
  }

  /** @param {boolean} inPlay */
  show(inPlay) {
    const notices = inPlay ? this.#notices() : [];
    if (this.#pause) setText(this.#pauseEnd, resumesBy(this.#pause));
    // Drawing them afresh would take the focus from a button.
    const drawn = JSON.stringify(notices);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.element.replaceChildren(
      ...notices.map(({ text, choices, timed }) =>
        h(
          "div",
          { class: "table-notice card" },
          h("p", {}, h("strong", {}, text), timed && this.#pauseEnd),
          choices.map(([label, onclick], index) =>
            h("button", { class: index ? "button" : "button primary", onclick }, label),
          ),
        ),
      ),
    );
  }

  get #isPlaying() {
    const { seat, forfeited } = this.#stage;
    return seat !== null && !forfeited.has(seat);
  }

  get #isHeld() {
    return this.standIns.includes(this.#stage.seat ?? -1);
  }

  /** @param {number | null} seat */
  #name(seat) {
    return this.#stage.players[seat ?? -1]?.name ?? "";
  }

  /** @param {Kind} kind */
  #mayPropose(kind) {
    const isOpen = this.#proposals.some((proposal) => proposal.kind === kind);
    return this.#isPlaying && this.#kinds.includes(kind) && !isOpen;
  }

  /**
   * @param {Kind} kind
   * @param {number} [seat]
   */
  #proposing(kind, seat) {
    return () => this.#send({ type: "propose", kind, seat });
  }

  #absentees() {
    if (this.isPaused || !this.#mayPropose("stand_in")) return [];
    const { players, seat: mine, forfeited } = this.#stage;
    return [...new Set([...this.#disconnected, ...this.#timedOut.keys()])].filter(
      (seat) =>
        seat !== mine &&
        !players[seat]?.bot &&
        !forfeited.has(seat) &&
        !this.standIns.includes(seat),
    );
  }

  #offers() {
    /** @type {import("./menu.js").Offer[]} */
    const offers = this.canTakeBack ? [takebackOffer(() => this.askForTakeback())] : [];
    if (this.#mayPropose("pause") && !this.isPaused) {
      offers.push({
        label: gettext("Ask for a pause"),
        text: this.#isSlow
          ? gettext("If everyone agrees, the clocks stop. Play resumes earlier only by agreement.")
          : gettext("If everyone agrees, the clocks stop for up to a week."),
        propose: (days) => this.#send({ type: "propose", kind: "pause", days }),
        asksForDays: this.#isSlow,
      });
    }
    if (this.#mayPropose("draw") && !this.standIns.length) {
      const text = gettext("If your opponent agrees, the game ends in a tie.");
      offers.push({ label: gettext("Offer a draw"), text, propose: this.#proposing("draw") });
    }
    for (const seat of this.#absentees()) {
      const label = gettext("Let a bot play for %(name)s", { name: this.#name(seat) });
      const text = gettext(
        "The bot waits up to a minute for them. They get their seat back as soon as they return.",
      );
      offers.push({ label, text, propose: this.#proposing("stand_in", seat) });
    }
    return offers;
  }

  /** @returns {Notice[]} */
  #notices() {
    const notices = this.#proposals.map((proposal) => this.#question(proposal));
    if (this.isPaused && !notices.some(({ timed }) => timed)) {
      /** @type {Choice[]} */
      const resume = [[gettext("Resume"), this.#proposing("resume")]];
      const choices = this.#isPlaying ? resume : [];
      notices.unshift({ text: gettext("The game is paused."), choices, timed: true });
    }
    if (this.#wasUnsent) {
      const dismiss = () => {
        this.#wasUnsent = false;
      };
      notices.push({
        text: gettext("That was not sent, because the connection was lost. Please ask again."),
        choices: [[gettext("Close"), dismiss]],
      });
    }
    if (this.#isHeld) {
      notices.push({
        text: gettext("A bot is playing for you."),
        choices: [[gettext("Take my seat back"), () => this.#send({ type: "take_back" })]],
      });
    }
    for (const seat of this.#absentees().filter((seat) => this.#timedOut.get(seat))) {
      notices.push({
        text: gettext("%(name)s seems to be away.", { name: this.#name(seat) }),
        choices: [
          [gettext("Let a bot play"), this.#proposing("stand_in", seat)],
          [gettext("Wait"), () => this.#timedOut.set(seat, false)],
        ],
      });
    }
    return [...notices, ...this.#takeback.notices];
  }

  /**
   * @param {Proposal} proposal
   * @returns {Notice}
   */
  #question({ kind, by, seat, days, awaited }) {
    const me = this.#stage.seat ?? -1;
    const names = { name: this.#name(by), absentee: this.#name(seat) };
    const answer = (/** @type {boolean} */ agree) => () =>
      this.#send({ type: "answer", kind, seat, agree });
    const timed = kind === "resume";
    /** @type {Choice[]} */
    const choices = [];
    if (by === me) choices.push([gettext("Withdraw"), answer(false)]);
    else if (seat === me) choices.push([gettext("I’m here"), answer(false)]);
    else if (awaited.includes(me)) {
      choices.push([timed ? gettext("Resume now") : gettext("Agree"), answer(true)]);
      if (!timed || this.#isSlow) choices.push([gettext("Decline"), answer(false)]);
    }
    return { text: (by === me ? proposedByMe : proposed)(kind, names, days), choices, timed };
  }

  /** @param {{seq: number | null, proposals: Proposal[], paused_ms: number | null, stand_ins: number[]}} news */
  #narrate({ seq, proposals, paused_ms, stand_ins }) {
    const lines = proposals
      .filter(({ kind }) => !this.#proposals.some((known) => known.kind === kind))
      .map(({ kind, by, seat, days }) =>
        proposed(kind, { name: this.#name(by), absentee: this.#name(seat) }, days),
      );
    if (this.isPaused !== (paused_ms !== null)) {
      lines.push(this.isPaused ? gettext("Play resumes.") : gettext("The game is paused."));
    }
    for (const [seat, { name }] of this.#stage.players.entries()) {
      if (stand_ins.includes(seat) === this.standIns.includes(seat)) continue;
      lines.push(
        stand_ins.includes(seat)
          ? gettext("A bot now plays for %(name)s.", { name })
          : gettext("The bot has stopped playing for %(name)s.", { name }),
      );
    }
    const ended = this.#proposals.filter(({ kind }) => !proposals.some((p) => p.kind === kind));
    const request = ended.find(({ kind }) => kind === "undo");
    if (request) this.#takeback.ended(request, seq);
    if (!lines.length && ended.some((proposal) => proposal !== request)) {
      lines.push(gettext("The proposal was not taken up."));
    }
    for (const line of lines) {
      this.#stage.log.add(line, null);
      this.#stage.log.announce(line);
    }
  }
}
