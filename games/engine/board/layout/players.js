/** The plate of each seat and each team, which parts add to. */

import { h } from "../dom.js";
import { gettext } from "../i18n.js";

export class Players {
  #host;
  #words;
  /** @type {HTMLElement[]} */
  #teamPlates = [];
  #teamsElement = h("div", { class: "lay-teams" });

  /**
   * @param {import("../contract.js").Host} host
   * @param {import("./words.js").Words} words
   */
  constructor(host, words) {
    this.#host = host;
    this.#words = words;
    this.plates = host.players.map((_, seat) =>
      h(
        "div",
        { class: `lay-player seat-${seat % 8}`, "data-plate": seat },
        host.badge(seat),
        h("div", { class: "lay-holdings" }),
      ),
    );
    const seats = h("div", { class: "lay-players", "data-seats": this.plates.length }, this.plates);
    this.element = h("div", { class: "lay-top" }, this.#teamsElement, seats);
  }

  /** @returns {number[]} The team numbers. Without teams, each seat is one. */
  get teams() {
    const teams = this.#host.teams ?? [...this.plates.keys()];
    return [...new Set(teams)].sort((one, other) => one - other);
  }

  /** @param {number} team */
  seatsOf(team) {
    return [...this.plates.keys()].filter((seat) => (this.#host.teams?.[seat] ?? seat) === team);
  }

  /** @param {number} team */
  teamName(team) {
    const seats = this.seatsOf(team);
    const isOwn = seats.includes(this.#host.seat ?? -1);
    const name = this.#words.teamName(team);
    if (name) return isOwn ? gettext("%(team)s (yours)", { team: name }) : name;
    if (seats.length > 1 && isOwn) return gettext("Your team");
    return seats.map((seat) => this.#host.players[seat].name).join(" + ");
  }

  /**
   * The columns of something that is kept by seat or by team.
   * @param {boolean} byTeam
   * @returns {{index: number, name: string, seat: number}[]}
   */
  sides(byTeam) {
    if (!byTeam) return this.#host.players.map(({ name }, seat) => ({ index: seat, name, seat }));
    return this.teams.map((index) => ({
      index,
      name: this.teamName(index),
      seat: this.seatsOf(index)[0],
    }));
  }

  /**
   * @param {number} index A seat's or a team's.
   * @param {boolean} byTeam
   * @returns {Element} Where things go that belong beside the name.
   */
  holdings(index, byTeam = false) {
    if (byTeam && this.#teamPlates.length === 0) this.#addTeams();
    const plate = byTeam ? this.#teamPlates[this.teams.indexOf(index)] : this.plates[index];
    return /** @type {Element} */ (plate.lastElementChild);
  }

  #addTeams() {
    this.#teamPlates = this.teams.map((team) => {
      const dots = this.seatsOf(team).map((seat) => h("i", { class: `seat-${seat % 8}` }));
      const name = h("span", { class: "lay-team-name" }, dots, h("bdi", {}, this.teamName(team)));
      return h("div", { class: "lay-team" }, name, h("div", { class: "lay-holdings" }));
    });
    this.#teamsElement.append(...this.#teamPlates);
  }
}
