/** The button that leads from a slow table to the most urgent other game that awaits a move. */

import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { follow } from "../../lobby/lobby-socket.js";
import { moveOn } from "../../tabs/pages.js";

const REPLY_TIMEOUT_MS = 10000;

export class NextGame {
  element = h("button", {
    class: "table-next",
    hidden: true,
    onclick: () => this.#next.url && moveOn(this.element, this.#next.url),
  });
  #sessionId;
  /** @type {{count: number, url: string | null}} */
  #next = { count: 0, url: null };
  #isOutdated = true;
  #isReading = false;

  /** @param {string} sessionId */
  constructor(sessionId) {
    this.#sessionId = sessionId;
    this.stop = follow("mine", () => {
      this.#isOutdated = true;
    });
  }

  /** @param {boolean} isWanted Whether the table is showing, and needs nothing from the player. */
  show(isWanted) {
    if (isWanted && this.#isOutdated && !this.#isReading) void this.#read();
    const { count } = this.#next;
    this.element.hidden = !isWanted || count === 0;
    setText(this.element, gettext("Next game (%(count)s)", { count }));
  }

  async #read() {
    [this.#isOutdated, this.#isReading] = [false, true];
    const signal = AbortSignal.timeout(REPLY_TIMEOUT_MS);
    // Ignore a failure. The lobby socket is then down too, and says when it is back.
    this.#next = await fetch(`/my-games/next/?after=${this.#sessionId}`, { signal })
      .then((response) => (response.ok ? response.json() : this.#next))
      .catch(() => this.#next);
    this.#isReading = false;
  }
}
