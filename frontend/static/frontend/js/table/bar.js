/** The strip above a board: whose turn it is, and the table's buttons. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { icon, iconButton } from "../drawings.js";
import { setText } from "./badge.js";
import { isMuted, toggleMute } from "./sound.js";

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
  #mute = iconButton("sound", gettext("Mute"), toggleMute);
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
    this.#mute.append(icon("muted"));
    this.#mute.classList.add("mute");
    this.element = h(
      "div",
      { class: "table-bar" },
      h("a", { class: "icon-button", href: "/", "aria-label": gettext("Lobby") }, icon("back")),
      h("div", { class: "table-heading" }, this.#status, this.#caption),
      [this.#skip, this.#help, this.#mute, this.#resign],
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
    this.#mute.setAttribute("aria-pressed", String(isMuted()));
    this.#skip.hidden = !canSkip;
    this.#help.hidden = !hasHelp;
    this.#resign.hidden = !canResign;
  }
}
