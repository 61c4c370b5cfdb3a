/** One live session in the page. It keeps all its state to itself, so a page may hold several. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { Notebook } from "../verify/notebook.js";
import { Agreements } from "./agreements.js";
import { attention } from "./attention.js";
import { LOW_SECONDS, setText } from "./badge.js";
import { Bar } from "./bar.js";
import { Connection } from "./connection.js";
import { Countdown } from "./countdown.js";
import { confirmResignation, openDialog } from "./dialogs.js";
import { FocusKeeper } from "./focus.js";
import { listenToLobby } from "./lobby-word.js";
import { describeCause } from "./log.js";
import { ReadyCheck } from "./ready-check.js";
import { explainEnd, resultPanel, stoppedPanel, verdict } from "./result.js";
import { seedFor } from "./seeds.js";
import { playSound } from "./sound.js";
import { Stage } from "./stage.js";
import { actingSeats, headline, lostWarning } from "./status.js";

const REFRESH_MS = 200;
/** A result may reach the lobby just before its frame reaches the table. */
const LAST_FRAME_WITHIN_MS = 1500;

/** @typedef {import("./connection.js").LiveFrame} LiveFrame */

/**
 * @typedef {object} TableOptions
 * @property {string} sessionId
 * @property {string} title The game's.
 * @property {import("/static/games/engine/board/contract.js").Player[]} players
 * @property {number | null} seat
 * @property {Record<string, any>} options The game's. Like the players, they are the lobby's word.
 * @property {string | null} server The name of the external server, if it is played on one.
 * @property {boolean} isRemote Whether it is still running there.
 * @property {(kept: string[]) => void} kept Told whether there is a record and a replay.
 * @property {string} csrfToken
 * @property {import("./stage.js").BoardModule} board
 * @property {Node} chat
 * @property {boolean} isRematch Agreeing to one stands for the ready check.
 * @property {(status: "finished" | "aborted" | "expired" | "playing") => Node} actions What to offer once
 *   play has stopped, by the session's status.
 * @property {() => boolean} isShowing
 * @property {(state: {status: string, needsMe: boolean}) => void} changed
 */

export class Table {
  #root;
  #options;
  #connection;
  #bar;
  #focus;
  #timer;
  #warning = h("p", { class: "table-warning", role: "alert" });
  #middle = h("div", { class: "table-middle" });
  #side = h("div", { class: "table-side" });
  #panel = h("div", { class: "table-panel" });
  /** @type {Stage | undefined} */
  #stage;
  /** @type {ReadyCheck | undefined} */
  #readyCheck;
  /** @type {Countdown | null} */
  #readyCountdown = null;
  /** @type {{present: number[], ready: number[], watchers: number} | null} */
  #presence = null;
  /** @type {LiveFrame | undefined} The newest frame, which the board may not have reached. */
  #latest;
  /** @type {Map<number, Countdown>} */
  #clocks = new Map();
  /** @type {string | null} The status once play has stopped. */
  #stopped = null;
  #commitment = "";
  /** The commitment that this table last sent a seed for. @type {string | null} */
  #seededFor = null;
  /** @type {Notebook | undefined} */
  #notebook;
  #promisesPresence = true;
  #stopListening = () => {};
  #callAttention;
  /** @type {Agreements | undefined} */
  #agreements;

  /**
   * @param {HTMLElement} root
   * @param {TableOptions} options
   */
  constructor(root, options) {
    this.#root = root;
    this.#options = options;
    this.#focus = new FocusKeeper(root);
    this.#callAttention = attention((state) => options.changed(state));
    const { title: game, server } = options;
    this.#bar = new Bar(server ? gettext("%(game)s on %(server)s", { game, server }) : game, {
      skip: () => this.#stage?.playback.skip(),
      help: () => openDialog(root, gettext("How to play"), this.#stage?.board.help?.() ?? h("p")),
      propose: () => this.#agreements?.openMenu(root),
      resign: () =>
        confirmResignation(root, !!this.#latest, () => this.#connection.send({ type: "resign" })),
    });
    // Once an external game is over, its frames come from the lobby's copy of the record.
    if (options.seat !== null && (!server || options.isRemote)) {
      this.#notebook = new Notebook(options.sessionId, options.board.witness);
    }
    this.#side.append(options.chat);
    root.replaceChildren(this.#bar.element, this.#warning, this.#panel, this.#middle, this.#side);
    this.#connection = new Connection(options, {
      message: (message) => this.#receive(message),
      frame: (frame, kind) => this.#receiveFrame(frame, kind),
      lost: () => setText(this.#warning, lostWarning(options.isRemote ? server : null)),
      garbled: () => this.#garbled(),
      refused: (message) =>
        this.#stop(gettext("This table cannot be opened"), message ?? gettext("Reload the page.")),
    });
    if (options.isRemote) {
      const isWorried = () => !this.#connection.welcomed || this.#stopped !== null;
      this.#stopListening = listenToLobby(options.sessionId, isWorried, (word) => this.#hear(word));
    }
    this.#timer = setInterval(() => this.#refresh(), REFRESH_MS);
    this.#refresh();
  }

  /**
   * Offers a key to the board.
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it was used.
   */
  key(event) {
    if (!this.#stage?.frame || this.#root.querySelector("dialog[open]")) return false;
    return this.#stage.board.key?.(event) ?? false;
  }

  /** Leaves the page. The seat stays the player's. */
  unmount() {
    this.#connection.close();
    this.#stopListening();
    clearInterval(this.#timer);
    this.#stage?.playback.skip();
    this.#root.replaceChildren();
  }

  #garbled() {
    setText(this.#warning, gettext("The server sent something that cannot be shown."));
  }

  /** @param {import("./lobby-word.js").Word} word */
  #hear(word) {
    if (!word.ended) return this.#connection.expectAt(word.address);
    this.#options.kept(word.kept);
    const end = () => {
      const agreed =
        word.outcome && String(word.outcome.ranks) === String(this.#latest?.outcome?.ranks);
      if (!agreed && this.#root.isConnected) this.#end(word);
    };
    setTimeout(end, word.outcome ? LAST_FRAME_WITHIN_MS : 0);
  }

  /**
   * Shows an end that no frame tells of.
   * @param {Pick<import("./lobby-word.js").Word, "outcome" | "reason">} how
   */
  #end({ outcome, reason }) {
    this.#connection.close();
    this.#stage?.playback.skip();
    // There can be no rematch on a server that has gone.
    const status = reason === "server_gone" ? "expired" : "aborted";
    if (!outcome) return this.#stop(gettext("No result"), explainEnd(reason), status);
    const { players, seat } = this.#options;
    const actions = this.#options.actions("finished");
    const panel = resultPanel({ outcome, players, seat, cause: null, summary: undefined, actions });
    this.#showStopped(verdict(outcome, players, seat), panel);
  }

  /** @param {any} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        this.#commitment = message.commitment;
        this.#promisesPresence = message.promisesPresence;
        setText(this.#warning, "");
        this.#notebook?.welcomed(message.commitment);
        if (!this.#stage) this.#setUp(message);
        else if (this.#seededFor !== null && this.#seededFor !== this.#commitment) {
          if (!message.begun && !this.#latest) this.#sendSeed();
        }
        break;
      case "presence":
        this.#presence = message;
        this.#readyCountdown = message.ready_ms == null ? null : new Countdown(message.ready_ms);
        break;
      case "agreements":
        setText(this.#warning, "");
        break;
      case "pong":
        if (message.clocks && message.seq === this.#latest?.seq) this.#setClocks(message.clocks);
        break;
      case "ended":
        this.#end(message);
        break;
      case "halted":
        this.#stop(
          gettext("Game halted"),
          gettext("The game hit a fault and is set aside for a moderator. Every move is saved."),
        );
        break;
      case "error":
        this.#notebook?.refused();
        // A stale prompt was answered already, and the frame that says so needs no comment.
        if (message.code !== "stale_prompt") setText(this.#warning, String(message.message));
        if (!this.#stage?.playback.backlog) this.#stage?.redraw();
    }
    const wasPaused = this.#agreements?.isPaused;
    this.#agreements?.hear(message);
    if (wasPaused !== this.#agreements?.isPaused && !this.#stage?.playback.backlog)
      this.#stage?.redraw();
    this.#refresh();
  }

  /** @param {any} welcome */
  #setUp({ seat, begun }) {
    const { players, options } = this.#options;
    this.#stage = new Stage(
      this.#options.board,
      { seat, players, options },
      {
        play: (prompt, move) => {
          this.#notebook?.moved(prompt, move);
          this.#connection.send({ type: "move", prompt, move });
        },
        isOpen: (id) =>
          !this.#stopped &&
          !this.#agreements?.isPaused &&
          id === this.#latest?.prompt?.id &&
          id !== this.#connection.answering,
        hurried: () => !this.#options.isShowing() || this.#timeIsShort(),
        failed: () => this.#garbled(),
        drawn: (frame, news) => this.#drawn(frame, news),
      },
    );
    this.#agreements = new Agreements(
      this.#stage,
      (message) => this.#connection.sendOnce(message),
      () => this.#options.isShowing(),
    );
    this.#middle.append(this.#agreements.element, this.#stage.element, this.#stage.log.voice);
    this.#side.prepend(this.#stage.log.element);
    if (begun) return;
    const ready = () => this.#sendSeed();
    if (players.every((player, index) => player.bot || index === seat)) {
      if (seat !== null) ready();
      return;
    }
    this.#readyCheck = new ReadyCheck(players, seat, ready);
    this.#middle.append(this.#readyCheck.element);
    if (this.#options.isRematch && seat !== null) this.#readyCheck.press();
  }

  #sendSeed() {
    this.#seededFor = this.#commitment;
    const seed = seedFor(this.#options.sessionId, this.#stage?.seat ?? 0, this.#commitment);
    this.#connection.send({ type: "ready", seed });
  }

  /**
   * @param {LiveFrame} frame
   * @param {"history" | "live" | "repeat"} kind
   */
  #receiveFrame(frame, kind) {
    const wasHalted = this.#stopped !== null;
    if (kind !== "repeat") this.#notebook?.saw(frame);
    this.#latest = frame;
    this.#agreements?.saw(frame);
    this.#stopped = null;
    this.#setClocks(frame.clocks);
    this.#panel.replaceChildren();
    this.#endReadyCheck();
    setText(this.#warning, "");
    if (frame.outcome) this.#connection.close();
    if (kind !== "repeat") this.#stage?.show(frame, kind === "live");
    else if (wasHalted) this.#stage?.redraw();
    this.#refresh();
  }

  /** @param {Record<string, number> | undefined} clocks */
  #setClocks(clocks) {
    const entries = Object.entries(clocks ?? {});
    this.#clocks = new Map(entries.map(([seat, ms]) => [Number(seat), new Countdown(ms)]));
  }

  #endReadyCheck() {
    this.#readyCheck?.element.remove();
    this.#readyCheck = undefined;
  }

  /**
   * @param {LiveFrame} frame
   * @param {boolean} news
   */
  #drawn(frame, news) {
    const { outcome } = frame;
    if (outcome && this.#stage) {
      const { players, seat } = this.#stage;
      const cause = describeCause(frame.events, players);
      const summary = this.#stage.summary(frame);
      const actions = this.#options.actions("finished");
      this.#stopped = verdict(outcome, players, seat);
      this.#panel.replaceChildren(resultPanel({ outcome, players, seat, cause, summary, actions }));
      if (news) this.#focus.leaveBoard();
      if (news) playSound(seat !== null && outcome.ranks[seat] === 1 ? "win" : "end");
      if (news && this.#options.isShowing()) this.#panel.scrollIntoView({ block: "nearest" });
    }
    this.#refresh();
  }

  /**
   * @param {string} heading
   * @param {string} explanation
   * @param {"aborted" | "expired" | "playing"} status
   */
  #stop(heading, explanation, status = "playing") {
    this.#showStopped(heading, stoppedPanel(heading, explanation, this.#options.actions(status)));
  }

  /**
   * @param {string} heading
   * @param {Node} panel
   */
  #showStopped(heading, panel) {
    this.#stopped = heading;
    this.#endReadyCheck();
    setText(this.#warning, "");
    this.#panel.replaceChildren(panel);
    if (this.#options.isShowing()) this.#panel.scrollIntoView({ block: "nearest" });
    if (!this.#stage?.playback.backlog) this.#stage?.redraw();
    this.#refresh();
  }

  /** Whether the viewer's own clock is running and nearly out. */
  #timeIsShort() {
    const clock = this.#clocks.get(this.#stage?.seat ?? -1);
    return !this.#stopped && !!clock && clock.seconds <= LOW_SECONDS;
  }

  #refresh() {
    const stage = this.#stage;
    const seat = stage?.seat ?? null;
    const agreements =
      this.#latest && !this.#latest.outcome && !this.#stopped ? this.#agreements : undefined;
    const paused = !!agreements?.isPaused;
    const acting = this.#stopped || paused ? [] : actingSeats(stage);
    const status =
      this.#stopped ?? (paused ? gettext("Paused") : headline(stage, !!this.#latest, acting));
    const myTurn = seat !== null && acting.includes(seat);
    const calledToReady =
      seat !== null &&
      this.#readyCheck?.pressed === false &&
      (this.#presence ? !this.#presence.ready.includes(seat) : !this.#promisesPresence);
    const needsMe = myTurn || calledToReady || !!agreements?.needsMe;

    this.#root.classList.toggle("my-turn", myTurn);
    this.#root.classList.toggle("begun", !!stage?.frame);
    this.#root.classList.toggle("paused", paused);
    this.#agreements?.show(!!agreements);
    this.#readyCheck?.show(this.#presence, this.#readyCountdown);
    this.#bar.show({
      status,
      watching: !!stage && seat === null && !this.#stopped,
      watchers: this.#stopped ? 0 : (this.#presence?.watchers ?? 0),
      canSkip: (stage?.playback.backlog ?? 0) > 1,
      canPropose: !!agreements?.canPropose,
      canResign: seat !== null && !this.#stopped && !stage?.forfeited.has(seat),
      hasHelp: !!stage?.board.help,
    });
    stage?.badges.forEach((badge, index) => {
      const absent = this.#presence?.present.includes(index) === false;
      badge.show({
        acting: acting.includes(index),
        away: absent && !this.#stopped && !stage.players[index]?.bot,
        held: agreements?.standIns.includes(index),
        countdown: acting.includes(index) ? this.#clocks.get(index) : undefined,
      });
    });
    this.#focus.rescue();
    this.#callAttention(status, needsMe, myTurn && this.#timeIsShort());
  }
}
