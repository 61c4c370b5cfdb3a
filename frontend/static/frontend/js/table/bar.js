/** The bar above a board: whose turn it is, and the table's buttons. */

import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { iconButton } from "../drawings.js";
import { muteButton } from "../sound/mute.js";

/**
 * @typedef {object} BarState
 * @property {string} status
 * @property {string} deadline The viewer's, in a slow game in which it is their turn.
 * @property {boolean} watching
 * @property {number} watchers
 * @property {boolean} canSkip
 * @property {boolean} canTakeBack
 * @property {boolean} canPropose
 * @property {boolean} canResign
 * @property {boolean} hasHelp
 */

export class Bar {
  #title;
  #status = h("strong", { class: "table-status", role: "status" });
  #caption = h("small");
  #skip;
  #takeBack;
  #help;
  #propose;
  #resign;
  #chat;
  #unread = h("b");

  /**
   * @param {string} title
   * @param {Record<"skip" | "takeBack" | "help" | "propose" | "resign" | "chat", () => void>} actions
   */
  constructor(title, { skip, takeBack, help, propose, resign, chat }) {
    this.#title = title;
    this.#skip = iconButton("skip", gettext("Skip ahead"), skip);
    this.#takeBack = iconButton("undo", gettext("Take back my move"), takeBack);
    this.#takeBack.classList.add("table-takeback");
    this.#takeBack.append(h("span", {}, gettext("Take back my move")));
    this.#help = iconButton("help", gettext("How to play"), help);
    this.#help.classList.add("table-help");
    this.#propose = iconButton("ask", gettext("Ask the table"), propose);
    this.#resign = iconButton("flag", gettext("Resign"), resign);
    this.#chat = iconButton("chat", gettext("Table chat"), chat);
    this.#chat.classList.add("table-unread");
    this.#chat.append(this.#unread);
    this.showUnread(0);
    this.element = h(
      "div",
      { class: "table-bar" },
      h("div", { class: "table-heading" }, this.#status, this.#caption),
      [
        this.#skip,
        this.#chat,
        this.#takeBack,
        this.#help,
        muteButton(),
        this.#propose,
        this.#resign,
      ],
    );
  }

  /** @param {number} count Of the chat's messages that arrived while it was off the screen. */
  showUnread(count) {
    this.#chat.hidden = count === 0;
    this.#chat.ariaLabel = ngettext("%(count)s new message", "%(count)s new messages", count);
    setText(this.#unread, String(count));
  }

  /** @param {BarState} state */
  show({ status, deadline, watching, watchers, ...buttons }) {
    const caption = [
      deadline && gettext("Move by %(time)s", { time: deadline }),
      this.#title,
      watching && gettext("You are watching"),
      watchers > 0 && ngettext("%(count)s watcher", "%(count)s watchers", watchers),
    ];
    setText(this.#status, status);
    setText(this.#caption, caption.filter(Boolean).join(" · "));
    this.#skip.hidden = !buttons.canSkip;
    this.#takeBack.hidden = !buttons.canTakeBack;
    this.#help.hidden = !buttons.hasHelp;
    this.#propose.hidden = !buttons.canPropose;
    this.#resign.hidden = !buttons.canResign;
  }
}
