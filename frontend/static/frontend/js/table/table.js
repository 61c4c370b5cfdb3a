/** One live session in the page. It keeps all its state to itself, so a page may hold several. */

import { gettext } from "/static/games/engine/board/i18n.js";
import { isSameOutcome } from "/static/games/engine/board/results.js";
import { Clocks } from "../session/clocks.js";
import { Connection } from "../session/connection.js";
import { watchSessionStatus } from "../session/lobby-status.js";
import { settleSeat } from "../session/seeds.js";
import { playSound } from "../sound/sound.js";
import { Observations } from "../verify/observations.js";
import { Agreements } from "./agreements/panel.js";
import { Attendance } from "./attendance.js";
import { Confirmation } from "./confirmation.js";
import { confirmResignation } from "./dialogs.js";
import { Display } from "./display.js";
import { Ending } from "./ending.js";
import { Help } from "./help.js";
import { hasWon } from "./result.js";
import { Visit } from "./slow/visit.js";
import { Stage } from "./stage.js";
import { lostWarning } from "./status.js";
import { withResults } from "./teams.js";

const REFRESH_MS = 200;
/** A result may reach the lobby just before its frame reaches the table. */
const LAST_FRAME_TIMEOUT_MS = 1500;

/** @typedef {import("../session/connection.js").LiveFrame} LiveFrame */
/** @typedef {import("./options.js").TableOptions} TableOptions */

export class Table {
  #root;
  #options;
  #connection;
  #display;
  #timer;
  #clocks = new Clocks();
  #attendance;
  #ending;
  /** @type {Stage | undefined} */
  #stage;
  /** @type {LiveFrame | undefined} The newest frame, which the board may not have reached. */
  #latest;
  /** @type {Observations | undefined} */
  #observations;
  #stopListening = () => {};
  /** @type {Agreements | undefined} */
  #agreements;
  #confirmation;
  /** @type {Visit | undefined} */
  #visit;
  #commitment = "";
  #help = new Help((message) => this.#connection.send(message));

  /**
   * @param {HTMLElement} root
   * @param {TableOptions} options
   */
  constructor(root, options) {
    this.#root = root;
    this.#options = options;
    const { server } = options;
    this.#attendance = new Attendance(options, (message) => this.#connection.send(message));
    this.#ending = new Ending(options);
    this.#display = new Display(root, options, this.#ending.element, {
      skip: () => this.#stage?.playback.skip(),
      help: () => this.#help.open(root, this.#stage?.board),
      takeBack: () => this.#agreements?.askForTakeback(),
      propose: () => this.#agreements?.openMenu(root),
      resign: () =>
        confirmResignation(root, !!this.#latest, () => this.#connection.send({ type: "resign" })),
    });
    this.#confirmation = new Confirmation(options.isSlow);
    if (options.seenSeq !== null) this.#visit = new Visit(options.sessionId, options.seenSeq);
    if (options.seat !== null) settleSeat(options.sessionId, options.seat);
    // Once an external game is over, its frames come from the lobby's copy of the record.
    if (options.seat !== null && (!server || options.isRemote)) {
      this.#observations = new Observations(options.sessionId, options.board.witness);
    }
    // Only a witness looks at the views of missed frames.
    const isBrief = !(this.#observations && options.board.witness);
    this.#connection = new Connection(
      { ...options, isBrief },
      {
        message: (message) => this.#receive(message),
        frame: (frame, kind) => this.#receiveFrame(withResults(frame, options.teams), kind),
        lost: () => this.#display.warn(lostWarning(options.isRemote ? server : null)),
        garbled: () => this.#garbled(),
        unsent: () => this.#agreements?.noteUnsent(),
        refused: (message) =>
          this.#stop(
            gettext("This table cannot be opened"),
            message ?? gettext("Reload the page."),
          ),
      },
    );
    if (options.isRemote) {
      const shouldPoll = () => !this.#connection.welcomed || this.#stopped;
      this.#stopListening = watchSessionStatus(options.sessionId, shouldPoll, (status) =>
        this.#hear(status),
      );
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
    if (!["Tab", "Shift"].includes(event.key)) this.#confirmation.cancel();
    return this.#stage.board.key?.(event) ?? false;
  }

  /** Leaves the page. The seat stays the player's. */
  unmount() {
    this.#connection.close();
    this.#stopListening();
    this.#visit?.nextGame.stop();
    clearInterval(this.#timer);
    this.#stage?.playback.skip();
    this.#root.replaceChildren();
  }

  get #stopped() {
    return this.#ending.heading !== null;
  }

  /** The reason why nobody may move, or null if play is going on. */
  get #standstill() {
    const paused = this.#agreements?.isPaused && !this.#latest?.outcome;
    return this.#ending.heading ?? (paused ? gettext("Paused") : null);
  }

  #garbled() {
    this.#display.warn(gettext("The server sent something that cannot be shown."));
  }

  /** @param {import("../session/lobby-status.js").SessionStatus} status */
  #hear(status) {
    if (!status.ended) return this.#connection.forgetUrlIfMoved(status.address);
    this.#options.kept(status.kept);
    const end = () => {
      const agreed = status.outcome && isSameOutcome(status.outcome, this.#latest?.outcome);
      if (!agreed && this.#root.isConnected) this.#end(status);
    };
    setTimeout(end, status.outcome ? LAST_FRAME_TIMEOUT_MS : 0);
  }

  /**
   * Shows an ending that came without a final frame, such as an abort.
   * @param {Pick<import("../session/lobby-status.js").SessionStatus, "outcome" | "reason" | "explanation">} how
   */
  #end(how) {
    this.#connection.close();
    this.#stage?.playback.skip();
    this.#ending.showEnd(withResults(how, this.#options.teams));
    this.#afterStopping();
  }

  /** @param {any} message */
  #receive(message) {
    this.#attendance.hear(message);
    switch (message.type) {
      case "welcome":
        this.#display.warn("");
        // A server that restarted without the game offers to begin it again.
        if (this.#latest && !message.begun && message.commitment !== this.#commitment) {
          return this.#end({ outcome: null, reason: "game_lost" });
        }
        this.#commitment = message.commitment;
        this.#help.stopsClock = message.pausesForReading && message.seat !== null;
        this.#observations?.welcomed(message.commitment);
        if (!this.#stage) this.#setUp(message);
        else if (!message.begun && !this.#latest) this.#attendance.renewSeed();
        break;
      case "agreements":
        this.#display.warn("");
        break;
      case "pong":
        if (message.clocks && message.seq === this.#latest?.seq) this.#clocks.set(message.clocks);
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
        this.#observations?.refused();
        this.#stage?.redrawIfIdle();
        if (message.code === "illegal_move" && this.#stage?.refuse(message.message)) break;
        // A stale prompt needs no warning. It was already answered, and the next frame shows how.
        if (message.code !== "stale_prompt") this.#display.warn(String(message.message));
    }
    const wasPaused = this.#agreements?.isPaused;
    this.#agreements?.hear(message);
    if (wasPaused !== this.#agreements?.isPaused) this.#stage?.redrawIfIdle();
    this.#refresh();
  }

  /** @param {any} welcome */
  #setUp({ seat, begun }) {
    const { players, options, teams } = this.#options;
    this.#stage = new Stage(
      this.#options.board,
      { seat, players, options, teams },
      {
        play: (prompt, move, isConfirmed) => this.#play(prompt, move, isConfirmed),
        isOpen: (id) => this.#isOpen(id),
        narrated: this.#visit?.narrated,
        standstill: () => this.#standstill,
        hurried: () => !this.#options.isShowing() || this.#clocks.isLow(seat),
        turnShown: () => this.#refresh(),
        failed: () => this.#garbled(),
        drawn: (frame, news) => this.#drawn(frame, news),
      },
    );
    this.#agreements = new Agreements(
      this.#stage,
      this.#options.isSlow,
      (message) => this.#connection.sendIfConnected(message),
      () => this.#options.isShowing(),
    );
    this.#display.arrange(this.#stage, this.#agreements, this.#confirmation, this.#visit);
    if (!begun) this.#attendance.beginReadyCheck(this.#display.middle, seat);
  }

  /** @param {string} promptId */
  #isOpen(promptId) {
    const isLatest = promptId === this.#latest?.prompt?.id;
    return isLatest && !this.#standstill && promptId !== this.#connection.pendingPromptId;
  }

  /** @type {import("./stage.js").Direction["play"]} */
  #play = (prompt, move, isConfirmed) => {
    if (this.#stage && this.#confirmation.isOn && !isConfirmed) {
      return this.#confirmation.hold(prompt, this.#stage.describeMove(move), () => {
        if (this.#isOpen(prompt)) this.#play(prompt, move, true);
        this.#stage?.redrawIfIdle();
      });
    }
    this.#display.warn("");
    this.#visit?.recap.clear();
    this.#observations?.moved(prompt, move, this.#latest?.prompt?.form);
    this.#connection.send({ type: "move", prompt, move });
  };

  /**
   * @param {LiveFrame} frame
   * @param {"history" | "live" | "repeat"} kind
   */
  #receiveFrame(frame, kind) {
    const wasHalted = this.#stopped;
    if (!this.#latest) this.#help.playBegan();
    if (kind !== "repeat") this.#observations?.saw(frame);
    this.#latest = frame;
    this.#agreements?.saw(frame);
    this.#ending.clear();
    this.#clocks.set(frame.clocks);
    this.#clocks.setBanks(frame.banks);
    this.#attendance.endReadyCheck();
    this.#display.warn("");
    if (frame.outcome) this.#connection.close();
    if (kind !== "repeat") this.#stage?.show(frame, kind === "live");
    else if (wasHalted) this.#stage?.redraw();
    this.#refresh();
  }

  /**
   * @param {LiveFrame} frame
   * @param {boolean} news
   */
  #drawn(frame, news) {
    const { outcome } = frame;
    if (outcome && this.#stage) {
      this.#ending.showResult(frame, this.#stage);
      if (news) {
        this.#display.focus.leaveBoard();
        playSound(hasWon(outcome, this.#stage.seat) ? "win" : "end");
        this.#ending.scrollIntoView();
      }
    }
    this.#refresh();
  }

  /**
   * @param {string} heading
   * @param {string} explanation
   */
  #stop(heading, explanation) {
    this.#ending.showStop(heading, explanation);
    this.#afterStopping();
  }

  #afterStopping() {
    this.#attendance.endReadyCheck();
    this.#display.warn("");
    this.#ending.scrollIntoView();
    this.#stage?.redrawIfIdle();
    this.#refresh();
  }

  #refresh() {
    const inPlay = !!this.#latest && !this.#latest.outcome && !this.#stopped;
    this.#agreements?.show(inPlay);
    this.#attendance.show();
    this.#confirmation.dropUnless((id) => this.#isOpen(id));
    this.#confirmation.setting.hidden = !inPlay || this.#options.seat === null;
    const owesMove = !!this.#latest?.prompt && !this.#standstill;
    if (this.#stage?.frame) this.#visit?.show(this.#stage.frame.seq, owesMove);
    this.#display.show({
      stage: this.#stage,
      begun: !!this.#latest,
      stopped: this.#stopped,
      standstill: this.#standstill,
      isSending: this.#connection.pendingPromptId !== undefined,
      agreements: inPlay ? this.#agreements : undefined,
      attendance: this.#attendance,
      clocks: this.#clocks,
    });
  }
}
