/** A seat's name, presence and countdown. */

import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { avatar } from "../drawings.js";
import { LOW_SECONDS } from "../session/clocks.js";

export class Badge {
  #clock = h("span", { class: "badge-clock", role: "timer", hidden: true });
  #away = h("span", { class: "badge-away", hidden: true }, gettext("away"));

  /**
   * @param {import("/static/games/engine/board/contract.js").Player} player
   * @param {number} seat
   * @param {boolean} mine
   */
  constructor(player, seat, mine) {
    this.element = h(
      "span",
      { class: "badge", "data-seat": seat },
      avatar(player, seat),
      h("bdi", { class: "badge-name", title: player.name }, player.name),
      player.bot_account && h("span", { class: "badge-bot" }, gettext("bot")),
      mine && h("span", { class: "badge-you" }, gettext("you")),
      this.#away,
      this.#clock,
    );
  }

  /** @param {{acting: boolean, away: boolean, held?: boolean, countdown?: import("../session/countdown.js").Countdown}} state */
  show({ acting, away, held, countdown }) {
    this.element.classList.toggle("acting", acting);
    this.element.classList.toggle("away", away);
    this.#away.hidden = !(away || held);
    setText(this.#away, held ? gettext("bot") : gettext("away"));
    this.#clock.hidden = !countdown;
    if (!countdown) return;
    setText(this.#clock, String(countdown));
    this.#clock.classList.toggle("low", countdown.seconds <= LOW_SECONDS);
  }
}
