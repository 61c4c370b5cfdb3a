/** Before play: who is here, who is ready, and the button. */

import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { hasRivalTeams } from "/static/games/engine/board/results.js";
import { avatar } from "../drawings.js";
import { teamName } from "./teams.js";

export class ReadyCheck {
  #players;
  #seat;
  #states;
  #button;
  pressed = false;
  #note = h("p", { class: "ready-note" });

  /**
   * @param {import("/static/games/engine/board/contract.js").Player[]} players
   * @param {number[] | null} teams
   * @param {number | null} seat
   * @param {string[]} terms
   * @param {() => void} ready
   */
  constructor(players, teams, seat, terms, ready) {
    this.#players = players;
    this.#seat = seat;
    this.#states = players.map(() => h("small"));
    this.press = () => {
      this.pressed = true;
      ready();
    };
    this.#button = h(
      "button",
      { class: "button brass", onclick: this.press },
      gettext("I’m ready"),
    );
    const seats = players.map((player, index) =>
      h(
        "li",
        { "aria-atomic": "true" },
        avatar(player, index),
        h("bdi", { title: player.name }, player.name),
        hasRivalTeams(teams) && h("span", { class: "ready-team" }, teamName(teams, index)),
        this.#states[index],
      ),
    );
    this.element = h(
      "section",
      { class: "ready-check felt" },
      h("h2", {}, gettext("Every seat is taken")),
      h("p", { class: "ready-terms" }, terms.join(" · ")),
      h("ul", { "aria-live": "polite" }, seats),
      this.#button,
      this.#note,
    );
  }

  /**
   * @param {{present: number[], ready: number[]} | null} presence
   * @param {import("../session/countdown.js").Countdown | null} countdown
   */
  show(presence, countdown) {
    /** @param {number} seat */
    const isReady = (seat) =>
      Boolean(this.#players[seat]?.bot) ||
      (presence ? presence.ready.includes(seat) : this.pressed && seat === this.#seat);
    this.#states.forEach((state, seat) => {
      const waiting = presence?.present.includes(seat) ? gettext("Not ready") : gettext("Not here");
      setText(state, isReady(seat) ? gettext("Ready") : waiting);
      // A server need not say who is here or ready.
      state.hidden = !presence && !isReady(seat);
      state.classList.toggle("is-ready", isReady(seat));
    });
    this.#button.hidden = this.#seat === null || this.pressed || isReady(this.#seat);
    const note = gettext("Play begins when everyone is ready. Time left: %(time)s", {
      time: String(countdown),
    });
    setText(this.#note, countdown ? note : gettext("Play begins when everyone is ready."));
  }
}
