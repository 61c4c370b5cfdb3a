/** A table's layout, and the status displays around the board. */

import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { attention } from "./attention.js";
import { Bar } from "./bar.js";
import { FocusKeeper } from "./focus.js";
import { actingSeats, headline } from "./status.js";

/**
 * @typedef {object} Standing
 * @property {import("./stage.js").Stage | undefined} stage None until the server's welcome.
 * @property {boolean} begun
 * @property {boolean} stopped Whether play has ended or was halted.
 * @property {string | null} standstill Why nobody may move, if play has stopped or is paused.
 * @property {boolean} isSending Whether the viewer's move has yet to be acknowledged.
 * @property {import("./agreements/panel.js").Agreements | undefined} agreements None unless in play.
 * @property {import("./attendance.js").Attendance} attendance
 * @property {import("../session/clocks.js").Clocks} clocks
 */

export class Display {
  middle = h("div", { class: "table-middle" });
  side = h("div", { class: "table-side" });
  #warning = h("p", { class: "table-warning", role: "alert" });
  #root;
  #isSlow;
  #bar;
  #callAttention;

  /**
   * @param {HTMLElement} root
   * @param {Pick<import("./options.js").TableOptions, "title" | "server" | "isSlow" | "chat" | "advice" | "changed">} options
   * @param {HTMLElement} panel Where the result will be.
   * @param {Omit<ConstructorParameters<typeof Bar>[1], "chat">} actions
   */
  constructor(root, { title: game, server, isSlow, chat, advice, changed }, panel, actions) {
    const title = server ? gettext("%(game)s on %(server)s", { game, server }) : game;
    this.#root = root;
    this.#isSlow = isSlow;
    root.classList.toggle("slow", isSlow);
    this.#bar = new Bar(title, { ...actions, chat: () => this.#showChat() });
    this.#callAttention = attention(changed);
    this.focus = new FocusKeeper(root);
    this.side.append(advice ?? "", chat);
    this.side.addEventListener("unread", (event) => {
      this.#bar.showUnread(/** @type {CustomEvent} */ (event).detail.count);
    });
    root.replaceChildren(this.#bar.element, this.#warning, panel, this.middle, this.side);
  }

  /**
   * Puts the parts that wait for the server's welcome in their places.
   * @param {import("./stage.js").Stage} stage
   * @param {import("./agreements/panel.js").Agreements} agreements
   * @param {import("./confirmation.js").Confirmation} confirmation
   * @param {import("./slow/visit.js").Visit | undefined} visit
   */
  arrange(stage, agreements, confirmation, visit) {
    stage.element.addEventListener("click", () => confirmation.cancel(), { capture: true });
    if (visit) this.#bar.element.querySelector(".table-heading")?.after(visit.nextGame.element);
    const recap = visit?.recap.element ?? "";
    this.middle.append(
      agreements.element,
      recap,
      stage.element,
      confirmation.element,
      stage.log.voice,
    );
    this.side.querySelector("parlour-chat")?.before(stage.log.element);
    this.side.append(confirmation.setting);
  }

  /** @param {string} text An empty one takes the warning away. */
  warn(text) {
    setText(this.#warning, text);
  }

  #showChat() {
    const lines = /** @type {HTMLElement} */ (this.side.querySelector(".chat-lines"));
    lines.focus({ preventScroll: true });
    lines.scrollIntoView({ block: "center" });
  }

  /** @param {Standing} standing */
  show({ stage, begun, stopped, standstill, isSending, agreements, attendance, clocks }) {
    const seat = stage?.seat ?? null;
    const acting = standstill ? [] : actingSeats(stage);
    // Someone who moves once a day must not put the phone away before the move has arrived.
    const sending = this.#isSlow && isSending ? gettext("Sending…") : null;
    const status = standstill ?? sending ?? headline(stage, begun, acting);
    const myTurn = seat !== null && acting.includes(seat);
    const question = agreements?.question ?? "";
    const needsMe = myTurn || attendance.needsMe || question !== "";

    this.#root.classList.toggle("my-turn", myTurn);
    this.#root.classList.toggle("begun", !!stage?.frame);
    this.#root.classList.toggle("paused", !!agreements?.isPaused);
    this.#bar.show({
      status,
      deadline: (this.#isSlow && myTurn && clocks.of(seat)?.deadline) || "",
      watching: !!stage && seat === null && !stopped,
      watchers: stopped ? 0 : attendance.watchers,
      canSkip: (stage?.playback.backlog ?? 0) > 1,
      canTakeBack: !!agreements?.canTakeBack,
      canPropose: !!agreements?.canPropose,
      canResign: seat !== null && !stopped && !stage?.forfeited.has(seat),
      hasHelp: !!stage?.board.help,
    });
    // In a slow game, being away is the usual thing.
    const showsAbsence = !stopped && !this.#isSlow;
    stage?.badges.forEach((badge, index) => {
      badge.show({
        acting: acting.includes(index),
        away: showsAbsence && attendance.isAbsent(index) && !stage.players[index]?.bot,
        held: agreements?.standIns.includes(index),
        countdown: acting.includes(index) ? clocks.of(index) : undefined,
        bank: stopped ? 0 : clocks.bankOf(index),
      });
    });
    this.focus.rescue();
    this.#callAttention({ status, needsMe, question }, myTurn && clocks.isLow(seat));
  }
}
