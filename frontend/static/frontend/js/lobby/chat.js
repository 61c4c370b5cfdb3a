/**
 * `<parlour-chat room="lobby">`, or with a session's id as the room, or "t" and a tournament's id.
 * `with-players` adds a button to report or block those at the table. Its `unread` event counts the
 * messages that came while it was off the screen. For a player of a slow game, `read-until` has the
 * id of the last message that they read on any device, and later ones count too.
 */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { api, myId } from "../api.js";
import { icon } from "../drawings.js";
import { withLinks } from "./chat-links.js";
import { follow } from "./lobby-socket.js";
import { ReadMarker } from "./read-marker.js";
import { openReport } from "./report.js";

const MAX_LENGTH = 500;
const MAX_LINES = 200;

/**
 * @typedef {object} Message
 * @property {number} id
 * @property {{id: number, name: string, is_bot: boolean}} author
 * @property {string} text
 * @property {boolean} from_spectator
 * @property {string} created_at
 */

/** @type {Map<string | null, string>} What is half typed, by room. It outlasts a redrawn pane. */
const drafts = new Map();

/**
 * @param {string} room
 * @returns {{title: string, api: string, page: string, session?: string}}
 */
function describe(room) {
  if (room === "lobby") return { title: gettext("Lobby chat"), api: "chat/", page: "/" };
  // A session's id is longer than this.
  if (/^t\d{1,12}$/.test(room)) {
    const path = `tournaments/${room.slice(1)}/`;
    return { title: gettext("Tournament chat"), api: `${path}chat/`, page: `/${path}` };
  }
  const page = `/s/${room}/?watch`;
  return { title: gettext("Table chat"), api: `sessions/${room}/chat/`, page, session: room };
}

class Chat extends HTMLElement {
  #lines = h("div", {
    class: "chat-lines",
    role: "log",
    tabindex: 0,
    "aria-label": gettext("Messages"),
    "data-empty": gettext("Nobody has said anything yet."),
  });
  #input = h("input", {
    class: "input",
    maxlength: MAX_LENGTH,
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: () => this.#keepDraft(),
    placeholder: gettext("Say something"),
    "aria-label": gettext("Your message"),
  });
  #form = h(
    "form",
    { onsubmit: (event) => this.#send(event) },
    this.#input,
    h("button", { class: "button" }, gettext("Send")),
  );
  #signIn = h("a", {}, gettext("Pick a nickname to chat"));
  #problem = h("p", { class: "chat-problem", role: "alert" });
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();
  /** @type {(() => void)[]} */
  #stops = [];
  #stuckToEnd = true;
  // A tab that is not showing has no height, and so cannot be scrolled until it has one again.
  #resized = new ResizeObserver(() => this.#scroll());
  #unread = 0;
  #isInSight = true;
  /** @type {ReadMarker | undefined} */
  #marker;
  #sight = new IntersectionObserver((entries) => this.#setInSight(entries.at(-1)), {
    threshold: 0.9,
  });

  get #room() {
    return this.getAttribute("room");
  }

  get #about() {
    return describe(this.#room ?? "lobby");
  }

  connectedCallback() {
    const { title, session } = this.#about;
    const header = h("header", {}, h("h2", {}, title), this.#reportButton());
    this.replaceChildren(header, this.#lines, this.#problem, this.#form, this.#signIn);
    this.#lines.onkeydown = (event) => this.#stepThroughNames(event);
    document.addEventListener("blocks", this.#blocksChanged);
    this.#showWhoMayWrite();
    this.#lines.onscroll = () => {
      const { scrollHeight, scrollTop, clientHeight } = this.#lines;
      this.#stuckToEnd = scrollHeight - scrollTop - clientHeight < 40;
    };
    this.#input.value = drafts.get(this.#room) ?? "";
    this.#resized.observe(this.#lines);
    this.#sight.observe(this.#lines);
    const readUntil = this.getAttribute("read-until");
    if (readUntil !== null) {
      // Until a table has its board, its chat is high up on the screen.
      const isBeingRead = () =>
        this.#isInSight && !document.hidden && !this.closest(".table:not(.begun)");
      this.#marker = new ReadMarker(this.#room ?? "", Number(readUntil), isBeingRead);
    }
    this.#stops = [
      follow(`chat:${this.#room}`, (news) => {
        if (news.type === "said") this.#hear(news.message);
        else if (news.type === "removed") this.#remove(news.id);
        else this.#read();
      }),
    ];
    // Once the game is over, the players get to see what the spectators said.
    if (session) {
      this.#stops.push(
        follow(`session:${session}`, (news) => news.type === "changed" && this.#read()),
      );
    }
  }

  disconnectedCallback() {
    for (const stop of this.#stops) stop();
    this.#marker?.stop();
    this.#resized.disconnect();
    this.#sight.disconnect();
    document.removeEventListener("blocks", this.#blocksChanged);
  }

  #reportButton() {
    if (!this.hasAttribute("with-players")) return null;
    const label = gettext("Report or block a player");
    return h(
      "button",
      { class: "icon-button", "data-report": this.#room, "aria-label": label, title: label },
      icon("shield"),
    );
  }

  /** @param {Event} event */
  #blocksChanged = (event) => {
    const { user, blocked } = /** @type {CustomEvent} */ (event).detail;
    if (!blocked) return void this.#read();
    for (const [id, line] of this.#shown) {
      if (Number(line.dataset.author) === user) this.#remove(id);
    }
  };

  /**
   * The arrow keys reach the names, since a tab stop for each would bury the form below them.
   * @param {KeyboardEvent} event
   */
  #stepThroughNames(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const names = [...this.#lines.querySelectorAll("button")];
    if (!step || !names.length) return;
    const at = names.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const next = at < 0 ? names.at(-1) : names[at + step];
    event.stopPropagation();
    if (next) event.preventDefault();
    next?.focus();
  }

  #showWhoMayWrite() {
    this.#form.hidden = myId() === null;
    this.#signIn.hidden = !this.#form.hidden;
    this.#signIn.href = `/account/nickname/?next=${encodeURIComponent(this.#about.page)}`;
  }

  async #read() {
    this.#showWhoMayWrite();
    // Ignore a failure. The lobby socket is then down too, and the chat is read again when it
    // reconnects.
    const before = [...this.#shown.keys()];
    const page = await api(this.#about.api).catch(() => null);
    if (!page) return;
    // A message that is missing from the reply has been hidden by a moderator since it was shown.
    const ids = page.results.map((/** @type {Message} */ message) => message.id);
    const oldest = page.next ? Math.min(...ids) : 0;
    for (const id of before) if (id > oldest && !ids.includes(id)) this.#remove(id);
    for (const message of page.results.reverse()) this.#add(message, true);
    this.#showMissed();
  }

  /** @param {Event} event */
  async #send(event) {
    event.preventDefault();
    const text = this.#input.value;
    if (!text.trim()) return;
    this.#input.value = this.#problem.textContent = "";
    this.#keepDraft();
    this.#stuckToEnd = true;
    try {
      this.#add(await api(this.#about.api, { text }));
    } catch (error) {
      this.#input.value = `${text} ${this.#input.value}`.trim();
      this.#keepDraft();
      this.#problem.textContent = /** @type {Error} */ (error).message;
    }
  }

  #keepDraft() {
    drafts.set(this.#room, this.#input.value);
  }

  /** @param {Message} message */
  #hear(message) {
    if (!this.#isInSight && message.author.id !== myId()) this.#setUnread(this.#unread + 1);
    this.#add(message);
  }

  /** @param {IntersectionObserverEntry} [entry] */
  #setInSight(entry) {
    this.#isInSight = (entry?.intersectionRatio ?? 1) > 0.8;
    if (this.#isInSight) this.#setUnread(0);
    this.#showMissed();
  }

  #showMissed() {
    if (this.#marker && !this.#isInSight) this.#setUnread(this.#marker.unread);
  }

  /** @param {number} count */
  #setUnread(count) {
    this.#unread = count;
    this.dispatchEvent(new CustomEvent("unread", { bubbles: true, detail: { count } }));
  }

  /**
   * @param {Message} message
   * @param {boolean} [isEarlier] Whether it was said while the page was not listening.
   */
  #add({ id, author, text, from_spectator, created_at }, isEarlier = false) {
    if (this.#shown.has(id)) return;
    const isNew = author.id !== myId() && this.#marker?.note(id);
    const session = this.#about.session ?? null;
    const name = h("bdi", { class: "chat-author" }, author.name);
    const reportable = {
      type: "button",
      tabindex: -1,
      title: gettext("Report or block"),
      "aria-haspopup": "dialog",
      onclick: () => openReport({ user: author, session, message: { id, text } }),
    };
    const line = h(
      "p",
      {
        "data-author": author.id,
        class: author.id === myId() ? "own" : null,
        title: new Date(created_at).toLocaleString(document.documentElement.lang),
      },
      myId() === null || myId() === author.id ? name : h("button", reportable, name),
      author.is_bot && h("span", { class: "chat-aside" }, gettext("bot")),
      from_spectator && h("span", { class: "chat-aside" }, gettext("watching")),
      isEarlier && isNew && h("span", { class: "chat-aside chat-new" }, gettext("new")),
      " ",
      h("bdi", {}, withLinks(text)),
    );
    const ids = [...this.#shown.keys()].sort((a, b) => a - b);
    const following = ids.find((other) => other > id) ?? -1;
    this.#lines.insertBefore(line, this.#shown.get(following) ?? null);
    this.#shown.set(id, line);
    for (const old of ids.slice(0, -MAX_LINES)) this.#remove(old);
    this.#scroll();
  }

  /** @param {number} id */
  #remove(id) {
    this.#shown.get(id)?.remove();
    this.#shown.delete(id);
  }

  #scroll() {
    if (this.#stuckToEnd) this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}

customElements.define("parlour-chat", Chat);
