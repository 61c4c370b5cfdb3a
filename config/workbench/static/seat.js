/** One seat or the spectator: its board, and the controls that play it. */

import { icon, iconButton } from "/static/frontend/js/drawings.js";
import { teamName } from "/static/frontend/js/table/teams.js";
import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { resultsOf } from "/static/games/engine/board/results.js";
import { SeatBoard } from "./seat-board.js";
import { viewerName } from "./words.js";

/** @typedef {import("./types.js").PlayableReport} Report */

export class Seat {
  #seat;
  #act;
  /** @type {Report} */
  #report;
  #status = h("span", { class: "bench-status" });
  #player = h(
    "select",
    {
      class: "input bench-player",
      onchange: () => this.#do("player", { level: this.#player.value || null }),
    },
    h("option", { value: "" }, gettext("You")),
    h("option", { value: "easy" }, gettext("Easy bot")),
    h("option", { value: "medium" }, gettext("Medium bot")),
    h("option", { value: "hard" }, gettext("Hard bot")),
  );
  #timeOut;
  #resign;

  /**
   * @param {number | null} seat
   * @param {Report} report
   * @param {import("./types.js").Act} act
   */
  constructor(seat, report, act) {
    this.#seat = seat;
    this.#report = report;
    this.#act = act;
    this.board = new SeatBoard(seat, report, act);
    const name = viewerName(seat);
    this.#player.ariaLabel = gettext("Who plays %(name)s", { name });
    this.#timeOut = this.#button("history", gettext("Time out %(name)s", { name }), "timeout");
    this.#resign = this.#button("flag", gettext("Resign %(name)s", { name }), "resign");
    this.element = h(
      "section",
      {
        class: `bench-seat ${seat === null ? "spectator" : `seat-${seat % 8}`}`,
        "aria-label": name,
      },
      h(
        "header",
        {},
        h("span", { class: "avatar", "aria-hidden": true }, seat ?? icon("eye")),
        h("h2", {}, name),
        this.#status,
        seat !== null && h("div", {}, this.#player, this.#timeOut, this.#resign),
      ),
      this.board.note,
      this.board.element,
      this.board.result,
      h("details", {}, h("summary", {}, gettext("Game log")), this.board.log),
    );
  }

  /**
   * @param {string} action
   * @param {object} fields
   */
  async #do(action, fields) {
    const refusal = await this.#act(action, { seat: this.#seat, ...fields });
    if (refusal) setText(this.board.note, refusal.message);
  }

  /**
   * @param {string} symbol
   * @param {string} label
   * @param {"timeout" | "resign"} action
   */
  #button(symbol, label, action) {
    const button = iconButton(symbol, label, () => {
      if (button.ariaDisabled === "true") return;
      const prompt = this.#report.position.prompts[this.#seat ?? -1];
      void this.#do(action, action === "timeout" ? { prompt } : {});
    });
    return button;
  }

  /**
   * @param {Report} report
   * @param {import("/static/frontend/js/table/stage.js").BoardModule | null} module
   */
  show(report, module) {
    this.#report = report;
    this.board.show(report, module);
    const { game, isLoaded, bots, position } = this.#report;
    const seat = this.#seat ?? -1;
    const { outcome } = position.frames[0];
    const [isOwing, isOut] = [seat in position.prompts, position.forfeited.includes(seat)];
    const result = outcome && resultsOf(outcome)[seat];
    this.element.classList.toggle("owing", isOwing);
    this.element.classList.toggle("won", result === "won");
    this.#player.hidden = !game?.hasBots;
    this.#player.value = bots[seat] ?? "";
    this.#timeOut.ariaDisabled = String(!isLoaded || !isOwing);
    this.#resign.ariaDisabled = String(!isLoaded || isOut);
    // At the end, the result takes these buttons' room.
    for (const button of [this.#timeOut, this.#resign]) {
      if (outcome && button === document.activeElement) this.board.element.focus();
      button.hidden = Boolean(outcome);
    }
    setText(this.#status, this.#describeStatus());
  }

  /** Brings this seat into view, with the keyboard's focus on its board. */
  visit() {
    this.element.scrollIntoView({ block: "start" });
    this.board.element.focus({ preventScroll: true });
  }

  #describeStatus() {
    const { frames, prompts, forfeited, teams } = this.#report.position;
    const { outcome } = frames[0];
    const seat = this.#seat;
    if (seat === null)
      return outcome ? gettext("Over: %(reason)s", { reason: outcome.reason }) : "";
    const parts = [teamName(teams, seat)];
    if (outcome) {
      const words = { won: gettext("Won"), lost: gettext("Lost"), drawn: gettext("Drawn") };
      const rank = gettext("rank %(number)s", { number: outcome.ranks[seat] });
      parts.push(words[resultsOf(outcome)[seat]], rank);
    } else if (forfeited.includes(seat)) parts.push(gettext("Resigned"));
    else if (seat in prompts) parts.push(gettext("To move"));
    return parts.filter(Boolean).join(" · ");
  }
}
