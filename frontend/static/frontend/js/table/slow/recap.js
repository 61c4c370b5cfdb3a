/** Lists what has happened at a slow table since its player last saw it, on any device. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { api } from "../../api.js";
import { iconButton } from "../../drawings.js";

const MAX_LINES = 50;

export class Recap {
  #lines = h("ol", { tabindex: 0, "aria-label": gettext("Since your last visit") });
  element = h(
    "section",
    { class: "table-recap card", hidden: true },
    h("h2", {}, gettext("Since your last visit")),
    iconButton("close", gettext("Close"), () => this.clear()),
    this.#lines,
  );
  #sessionId;
  #seenSeq;

  /**
   * @param {string} sessionId
   * @param {number} seenSeq The latest step that the player has seen.
   */
  constructor(sessionId, seenSeq) {
    this.#sessionId = sessionId;
    this.#seenSeq = seenSeq;
  }

  /**
   * @param {string} text A line of the log that the player did not watch happen.
   * @param {number} seq Its step.
   */
  add(text, seq) {
    // The deal is no news to someone who is here for the first time.
    if (seq <= Math.max(this.#seenSeq, 0)) return;
    this.#lines.append(h("li", {}, text));
    if (this.#lines.children.length > MAX_LINES) this.#lines.firstChild?.remove();
    this.element.hidden = false;
  }

  /** @param {number} seq The step that is on the screen. */
  markSeen(seq) {
    if (seq <= this.#seenSeq) return;
    this.#seenSeq = seq;
    // After a failure, the next visit only repeats a few lines.
    api(`sessions/${this.#sessionId}/seen/`, { seq }).catch(() => {});
  }

  clear() {
    this.#lines.replaceChildren();
    this.element.hidden = true;
  }
}
