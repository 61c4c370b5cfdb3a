/** `<parlour-rematch session="ID">`: asks for a rematch, answers one, and leads to it. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { api, myId } from "../api.js";
import { moveOn } from "../tabs/pages.js";
import { follow } from "./lobby-socket.js";

/** @typedef {{accepted: number[], declined: number[], successor: string | null}} Standing */

/** An offer lapses by itself, and no hint tells of that. */
const RECHECK_MS = 15000;

class Rematch extends HTMLElement {
  #note = h("p", { role: "status" });
  #buttons = h("div", { class: "actions" });
  /** @type {{user: number | null, name: string, bot: string | null}[]} */
  #seats = [];
  /** @type {Standing | undefined} */
  #standing;
  #newTable = "";
  #stop = () => {};
  /** Requests go one at a time, so that an older answer never replaces a newer one. */
  #queue = Promise.resolve();

  get #path() {
    return `sessions/${this.getAttribute("session")}/`;
  }

  get #people() {
    return this.#seats.filter(({ bot }) => !bot).length;
  }

  get #hasOpenOffer() {
    const { accepted = [], successor } = this.#standing ?? {};
    return !successor && accepted.some((seat) => !this.#seats[seat]?.bot);
  }

  connectedCallback() {
    this.replaceChildren(this.#note, this.#buttons);
    const read = () => this.#request();
    const unfollow = follow(`session:${this.getAttribute("session")}`, read);
    document.addEventListener("blocks", read);
    const timer = setInterval(() => this.#hasOpenOffer && read(), RECHECK_MS);
    this.#stop = () => {
      clearInterval(timer);
      unfollow();
      document.removeEventListener("blocks", read);
    };
  }

  disconnectedCallback() {
    this.#stop();
  }

  async #readSession() {
    const { seats, game, server } = await api(this.#path);
    this.#seats = seats;
    this.#newTable = `/play/${game}/${server ? `?server=${server}` : ""}`;
  }

  /** @param {{wants: boolean}} [answer] Without one, it only reads. */
  #request(answer) {
    this.#queue = this.#queue.then(async () => {
      try {
        if (!this.#seats.length) await this.#readSession();
        this.#show(await api(`${this.#path}rematch/`, answer), !!answer);
      } catch (error) {
        this.#note.textContent = /** @type {Error} */ (error).message;
      }
    });
  }

  /**
   * @param {Standing} standing
   * @param {boolean} answered
   */
  #show(standing, answered) {
    const before = this.#standing;
    if (!answered && JSON.stringify(before) === JSON.stringify(standing)) return;
    this.#standing = standing;
    const seat = this.#seats.findIndex(({ user }) => user !== null && user === myId());
    const hadFocus = this.contains(document.activeElement);
    const [note, ...buttons] = this.#describe(standing, seat);
    this.#note.textContent = note;
    this.#buttons.replaceChildren(...buttons);
    if (hadFocus) buttons[0]?.focus();
    // Someone who opens an old result is not redirected to the rematch.
    if (standing.successor && seat >= 0 && before && !before.successor) this.#go();
  }

  /**
   * @param {Standing} standing
   * @param {number} seat
   * @returns {[string, ...HTMLElement[]]}
   */
  #describe({ accepted, declined, successor }, seat) {
    /** @type {(label: string, onclick: () => void, style?: string) => HTMLElement} */
    const button = (label, onclick, style = "primary") =>
      h("button", { type: "button", class: `button ${style}`, onclick }, label);
    const yes = () => this.#request({ wants: true });
    const no = () => this.#request({ wants: false });
    /** @param {number[]} seats */
    const other = (seats) =>
      this.#seats.find((player, index) => seats.includes(index) && index !== seat && !player.bot);

    if (successor) {
      const label = seat < 0 ? gettext("Watch the rematch") : gettext("Go to the rematch");
      return ["", button(label, () => this.#go())];
    }
    if (seat < 0 || this.#seats.some((player) => !player.name)) return [""];
    const [refuser, asker] = [other(declined), other(accepted)];
    if (accepted.includes(seat)) {
      // A rematch needs everyone, so the rest of a large table can only open a new one.
      const newTable = h(
        "a",
        { class: "button primary", href: this.#newTable },
        gettext("New table"),
      );
      const ways = refuser && this.#people > 2 ? [newTable] : [];
      const note = refuser
        ? gettext("%(name)s does not want a rematch.", { name: refuser.name })
        : this.#describeWait(accepted);
      return [note, ...ways, button(gettext("Withdraw the offer"), no, "")];
    }
    if (asker && !declined.includes(seat)) {
      return [
        gettext("%(name)s wants a rematch.", { name: asker.name }),
        button(gettext("Accept the rematch"), yes),
        button(gettext("No, thanks"), no, ""),
      ];
    }
    return ["", button(gettext("Rematch"), yes)];
  }

  /** @param {number[]} accepted With several others, it says who has yet to answer. */
  #describeWait(accepted) {
    if (this.#people <= 2) return gettext("Rematch offered. Waiting for an answer…");
    const awaited = this.#seats.filter((_, seat) => !accepted.includes(seat));
    const list = new Intl.ListFormat(document.documentElement.lang);
    const names = list.format(awaited.map(({ name }) => name));
    return gettext("Rematch offered. Waiting for %(names)s…", { names });
  }

  #go() {
    const session = this.#standing?.successor;
    const isPlayer = this.#seats.some(({ user }) => user && user === myId());
    moveOn(this, `/s/${session}/${isPlayer ? "" : "?watch"}`);
  }
}

customElements.define("parlour-rematch", Rematch);
