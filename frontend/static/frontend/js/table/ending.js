/** Whether play has stopped at a table, and the panel that says how. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { describeCause } from "./log.js";
import { explainEnd, resultPanel, stoppedPanel, verdict } from "./result.js";

/** @typedef {import("../session/lobby-status.js").SessionStatus} SessionStatus */

export class Ending {
  element = h("div", { class: "table-panel" });
  /** @type {string | null} The table's status once play has stopped. */
  heading = null;
  #options;

  /** @param {Pick<import("./options.js").TableOptions, "players" | "teams" | "seat" | "actions" | "isShowing">} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * @param {import("../session/connection.js").LiveFrame} frame The last one.
   * @param {import("./stage.js").Stage} stage
   */
  showResult(frame, stage) {
    const { outcome } = frame;
    if (!outcome) return;
    const { players, seat } = stage;
    const cause = describeCause(frame.events, players);
    this.#showOutcome({ outcome, players, seat, cause, summary: stage.summary(frame) });
  }

  /**
   * Shows an ending that came without a final frame, such as an abort.
   * @param {Pick<SessionStatus, "outcome" | "reason" | "explanation">} how
   */
  showEnd({ outcome, reason, explanation = explainEnd(reason) }) {
    // There can be no rematch on a server that has gone.
    const status = ["server_gone", "game_lost"].includes(reason) ? "expired" : "aborted";
    if (!outcome) return this.showStop(gettext("No result"), explanation, status);
    const { players, seat } = this.#options;
    this.#showOutcome({ outcome, players, seat, cause: null, summary: undefined });
  }

  /**
   * @param {string} heading
   * @param {string} explanation
   * @param {"aborted" | "expired" | "playing"} status
   */
  showStop(heading, explanation, status = "playing") {
    this.heading = heading;
    this.element.replaceChildren(stoppedPanel(heading, explanation, this.#options.actions(status)));
  }

  clear() {
    this.heading = null;
    this.element.replaceChildren();
  }

  scrollIntoView() {
    if (this.#options.isShowing()) this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Omit<Parameters<typeof resultPanel>[0], "actions" | "teams">} result */
  #showOutcome(result) {
    const { teams } = this.#options;
    const actions = this.#options.actions("finished");
    this.heading = verdict(result.outcome, result.players, result.seat, teams);
    this.element.replaceChildren(resultPanel({ ...result, teams, actions }));
  }
}
