/** A seat's name, presence and countdown. */

import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { avatar } from "../drawings.js";
import { LOW_SECONDS } from "../session/clocks.js";
import { clockText } from "../session/countdown.js";
import { teamName } from "./teams.js";

export class Badge {
  #clock = h("span", { class: "badge-clock", role: "timer", hidden: true });
  #bank = h("span", { class: "badge-bank", title: gettext("Time bank"), hidden: true });
  #away = h("span", { class: "badge-away", hidden: true }, gettext("away"));

  /**
   * @param {import("/static/games/engine/board/contract.js").Player} player
   * @param {number} seat
   * @param {boolean} mine
   * @param {number[] | null} teams
   */
  constructor(player, seat, mine, teams) {
    const team = teamName(teams, seat);
    const token = avatar(player, seat);
    if (team && teams)
      token.append(h("span", { class: "badge-team", title: team }, teams[seat] + 1));
    this.element = h(
      "span",
      { class: "badge", "data-seat": seat },
      token,
      h("bdi", { class: "badge-name", title: player.name }, player.name),
      player.bot_account && h("span", { class: "badge-bot" }, gettext("bot")),
      team && h("span", { class: "visually-hidden" }, team),
      mine && h("span", { class: "badge-you" }, gettext("you")),
      this.#away,
      h("span", { class: "badge-times" }, this.#clock, this.#bank),
    );
  }

  /** @param {{acting: boolean, away: boolean, held?: boolean, countdown?: import("../session/countdown.js").Countdown, bank?: number}} state */
  show({ acting, away, held, countdown, bank = 0 }) {
    this.element.classList.toggle("acting", acting);
    this.element.classList.toggle("away", away);
    this.#away.hidden = !(away || held);
    setText(this.#away, held ? gettext("bot") : gettext("away"));
    // Once the turn's own time is used up, the clock counts the bank down.
    const turnSeconds = countdown ? countdown.seconds - bank : null;
    const isOnBank = bank > 0 && turnSeconds === 0;
    this.#bank.hidden = bank === 0;
    setText(this.#bank, isOnBank ? gettext("bank") : `+${clockText(bank)}`);
    this.#clock.hidden = !countdown;
    if (!countdown) return;
    setText(this.#clock, clockText(turnSeconds || countdown.seconds));
    this.#clock.classList.toggle("low", countdown.seconds <= LOW_SECONDS);
  }
}
