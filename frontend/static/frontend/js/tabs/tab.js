/** One tab: the page that it holds, kept running whether or not it is showing. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { enableCopying } from "../copying.js";
import { keepLive } from "../lobby/live-page.js";
import { LOBBY } from "./pages.js";
import { mountTable } from "./table-pane.js";

export class Tab {
  /** @type {import("./pages.js").Page | null} Null until it has been fetched. */
  page = null;
  /** @type {import("./pages.js").Description | null} */
  description = null;
  /** @type {import("../table/table.js").Table | undefined} */
  table;
  /** Settles once its table is on the page, or at once if it has none. */
  mounted = Promise.resolve();
  /** @type {HTMLElement} */
  element = h("div", { class: "pane", hidden: true });
  /** Whether one of its forms awaits an answer. */
  submitting = false;
  needsMe = false;
  /** What its table waits for the viewer to answer. */
  question = "";
  #tableStatus = "";
  #scroll = 0;
  #changed;
  /** @type {(() => void) | undefined} */
  #stopFollowing;

  /**
   * @param {string} id
   * @param {() => void} changed
   */
  constructor(id, changed) {
    this.id = id;
    this.#changed = changed;
  }

  get url() {
    return this.page?.url ?? this.description?.url ?? "/";
  }

  /** The other players' names or, if there are none, the game's title. */
  get name() {
    if (!this.description) return gettext("Lobby");
    return this.description.names.join(", ") || this.description.title;
  }

  /**
   * The viewer's own running game stays connected while its tab is hidden. Other games need not.
   */
  get mayNeedMe() {
    return !!this.description?.seated && ["open", "playing"].includes(this.description.status);
  }

  get status() {
    if (this.#tableStatus || !this.description) return this.#tableStatus;
    const { status, seated } = this.description;
    if (status === "open") return gettext("Waiting for players");
    if (status === "playing") return seated ? gettext("Connecting…") : gettext("In play");
    return status === "finished" ? gettext("Finished") : gettext("No result");
  }

  get title() {
    return [this.#tableStatus, this.page?.title].filter(Boolean).join(" · ");
  }

  /** @param {import("./pages.js").Page} page */
  hold(page) {
    this.description = page.description;
    // A running table is newer than any page that was fetched for it.
    if (this.page?.screen === "table" && page.screen === "table") return;
    const hadFocus = this.element.contains(document.activeElement);
    const old = this.element;
    this.#stop();
    this.page = page;
    this.element = page.element;
    this.#scroll = 0;
    if (!this.element.isConnected || this.element.ownerDocument !== document) {
      this.element.hidden = old.hidden;
      old.replaceWith(this.element);
    } else old.remove();
    /** @type {any} */ (globalThis).htmx?.process(this.element);
    enableCopying(this.element);
    if (this.id !== LOBBY || !this.element.hidden) this.#stopFollowing = keepLive(this.element);
    if (hadFocus) this.focus();
    this.mounted = this.#mountTable();
  }

  show() {
    if (!this.element.hidden) return;
    this.element.hidden = false;
    if (this.page) this.#stopFollowing ??= keepLive(this.element);
    scrollTo(0, this.#scroll);
  }

  hide() {
    this.#scroll = scrollY;
    this.element.hidden = true;
    // A modal dialog would go on blocking the page from inside a hidden pane.
    for (const dialog of this.element.querySelectorAll("dialog")) dialog.close();
    // The public list is sent whole at each change, which is wasted on someone who is playing.
    if (this.id === LOBBY) this.#unfollow();
  }

  focus() {
    const wanted = this.element.querySelector("[aria-invalid=true], [autofocus]");
    if (wanted instanceof HTMLElement) wanted.focus();
    else this.element.focus({ preventScroll: true });
  }

  /** Leaves the page. A seat stays the player's. */
  remove() {
    this.#stop();
    this.element.remove();
  }

  async #mountTable() {
    const root = this.element.querySelector("[data-table]");
    if (!(root instanceof HTMLElement)) return;
    this.table = await mountTable(root, {
      isShowing: () => !document.hidden && !this.element.hidden,
      changed: ({ status, needsMe, question }) => {
        this.question = question;
        this.#tableStatus = status;
        this.needsMe = needsMe;
        this.#changed();
      },
    });
  }

  #unfollow() {
    this.#stopFollowing?.();
    this.#stopFollowing = undefined;
  }

  #stop() {
    this.#unfollow();
    this.table?.unmount();
    this.table = undefined;
    this.#tableStatus = "";
    this.needsMe = false;
    this.question = "";
  }
}
