/** The bar above a board: whose turn it is, and the table's buttons. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { iconButton } from "../drawings.js";
import { setText } from "./badge.js";
import { muteButton } from "./mute.js";

/**
 * @typedef {object} BarState
 * @property {string} status
 * @property {boolean} watching
 * @property {number} watchers
 * @property {boolean} canSkip
 * @property {boolean} canResign
 * @property {boolean} hasHelp
 */

export class Bar {
  #title;
  #status = h("strong", { class: "table-status", role: "status" });
  #caption = h("small");
  #skip;
  #help;
  #resign;

  /**
   * @param {string} title
   * @param {Record<"skip" | "help" | "resign", () => void>} actions
   */
  constructor(title, { skip, help, resign }) {
    this.#title = title;
    this.#skip = iconButton("skip", gettext("Skip ahead"), skip);
    this.#help = iconButton("help", gettext("How to play"), help);
    this.#resign = iconButton("flag", gettext("Resign"), resign);
    this.element = h(
      "div",
      { class: "table-bar" },
      h("div", { class: "table-heading" }, this.#status, this.#caption),
      [this.#skip, this.#help, muteButton(), this.#resign],
    );
  }

  /** @param {BarState} state */
  show({ status, watching, watchers, canSkip, canResign, hasHelp }) {
    const caption = [
      this.#title,
      watching && gettext("You are watching"),
      watchers > 0 && ngettext("%(count)s watcher", "%(count)s watchers", watchers),
    ];
    setText(this.#status, status);
    setText(this.#caption, caption.filter(Boolean).join(" · "));
    this.#skip.hidden = !canSkip;
    this.#help.hidden = !hasHelp;
    this.#resign.hidden = !canResign;
  }
}
