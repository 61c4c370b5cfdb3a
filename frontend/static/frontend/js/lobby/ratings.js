/** `<parlour-ratings session="ID">`: what a result did to each player's rating. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { api } from "../api.js";
import { follow } from "./lobby-socket.js";

/**
 * @typedef {object} Change
 * @property {{id: number, name: string}} user
 * @property {number} before
 * @property {number} after
 * @property {boolean} provisional
 */

class Ratings extends HTMLElement {
  #stop = () => {};

  connectedCallback() {
    // An external server's result may reach the lobby after it reaches the players.
    this.#stop = follow(`session:${this.getAttribute("session")}`, () => this.#read());
  }

  disconnectedCallback() {
    this.#stop();
  }

  async #read() {
    if (this.firstChild) return;
    // Ignore a failure. This is asked again when the lobby socket reconnects.
    const reply = await api(`sessions/${this.getAttribute("session")}/ratings/`).catch(() => null);
    if (reply?.note) this.replaceChildren(h("p", { class: "muted" }, reply.note));
    if (!reply?.results.length || this.firstChild) return;
    const label = gettext("New ratings");
    this.replaceChildren(
      h("ul", { class: "standings", "aria-label": label }, reply.results.map(row)),
    );
  }
}

/** @param {Change} change */
function row({ user, before, after, provisional }) {
  const [trend, sign] = after > before ? ["up", "+"] : after < before ? ["down", "−"] : ["", "±"];
  const mark = provisional && [
    h("span", { "aria-hidden": "true", title: gettext("Provisional") }, "?"),
    h("span", { class: "visually-hidden" }, gettext("Provisional")),
  ];
  return h(
    "li",
    {},
    h("a", { href: `/players/${user.id}/` }, h("bdi", {}, user.name)),
    h("span", { class: "rating-value" }, after, mark),
    h("span", { class: `rating-change ${trend}` }, `${sign}${Math.abs(after - before)}`),
  );
}

customElements.define("parlour-ratings", Ratings);
