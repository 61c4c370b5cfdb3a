/** Draws the row of tabs. Each is a real link, so it can be copied or opened in another window. */

import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { icon, iconButton } from "../drawings.js";
import { muteButton } from "../sound/mute.js";

/**
 * @typedef {Pick<import("./tab.js").Tab,
 *   "id" | "url" | "description" | "name" | "status" | "needsMe" | "mayNeedMe">} Listed
 */

const MIDDLE_BUTTON = 1;

/** @template {Listed} Tab */
export class Strip {
  #root;
  #actions;
  #lobby = h(
    "a",
    { class: "tab tab-lobby", href: "/" },
    icon("home"),
    h("b", {}, gettext("Lobby")),
  );
  #list = h("ul", { class: "strip-tabs" });
  #next = h("button", { class: "strip-next", type: "button" });
  #announcer = h("p", { class: "visually-hidden", role: "status" });
  /** @type {Map<Tab, ReturnType<typeof drawTab>>} */
  #drawn = new Map();
  /** @type {Tab | null} */
  #active = null;

  /**
   * @param {HTMLElement} root
   * @param {{close: (tab: Tab) => void, next: () => void}} actions
   */
  constructor(root, actions) {
    this.#root = root;
    this.#actions = actions;
    this.#next.addEventListener("click", actions.next);
    root.append(this.#lobby, this.#list, this.#next, muteButton(), this.#announcer);
    root.addEventListener("keydown", (event) => this.#key(event));
    this.#list.addEventListener("wheel", ({ deltaY }) => this.#list.scrollBy(deltaY, 0), {
      passive: true,
    });
    new ResizeObserver(() => this.#revealActive()).observe(this.#list);
  }

  /**
   * @param {Tab[]} games
   * @param {(Tab & {focus: () => void}) | null} active Null on a page outside the tabs.
   */
  show(games, active) {
    const hadFocus = this.#root.contains(document.activeElement);
    for (const [tab, { item }] of this.#drawn) {
      if (games.includes(tab)) continue;
      item.remove();
      this.#drawn.delete(tab);
    }
    games.forEach((tab, index) => {
      const drawn = this.#drawn.get(tab) ?? drawTab(tab, () => this.#actions.close(tab));
      this.#drawn.set(tab, drawn);
      const here = this.#list.children[index] ?? null;
      if (here !== drawn.item) this.#list.insertBefore(drawn.item, here);
      // The showing table announces its own turns.
      if (tab.needsMe && tab !== active && !drawn.item.classList.contains("needs-me")) {
        this.#announcer.replaceChildren(h("span", {}, label(tab)));
      }
      drawn.update(tab === active);
    });
    this.#lobby.ariaCurrent = !active || games.includes(active) ? null : "page";
    this.#root.hidden = games.length === 0;
    this.#showNext(games.filter((tab) => tab.needsMe && tab !== active).length);
    if (active !== this.#active) {
      this.#active = active;
      this.#revealActive();
    }
    if (hadFocus && !document.activeElement?.matches(".strip :not([hidden])")) active?.focus();
  }

  /** @param {number} count */
  #showNext(count) {
    this.#next.hidden = count === 0;
    setText(this.#next, String(count));
    this.#next.title = this.#next.ariaLabel = ngettext(
      "Go to the %(count)s game that needs you",
      "Go to the next of %(count)s games that need you",
      count,
    );
  }

  #revealActive() {
    const item = this.#active && this.#drawn.get(this.#active)?.item;
    if (!item) return;
    const [tab, list] = [item.getBoundingClientRect(), this.#list.getBoundingClientRect()];
    this.#list.scrollBy(Math.min(tab.left - list.left, Math.max(0, tab.right - list.right)), 0);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const links = [...this.#root.querySelectorAll("a")];
    const at = links.indexOf(/** @type {HTMLAnchorElement} */ (event.target));
    if (at < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const onward = document.dir === "rtl" ? -1 : 1;
    const to = { ArrowRight: at + onward, ArrowLeft: at - onward, Home: 0, End: -1 }[event.key];
    const tab = [...this.#drawn].find(([, { item }]) => item.contains(links[at] ?? null))?.[0];
    if (to !== undefined) links.at(to % links.length)?.focus();
    else if (event.key === "Delete" && tab) {
      (links[at + 1] ?? links[at - 1])?.focus();
      this.#actions.close(tab);
    } else return;
    event.preventDefault();
  }
}

/** @param {Listed} tab */
function label({ description, name, status }) {
  return [...new Set([description?.title, name, status])].join(" · ");
}

/**
 * @param {Listed} tab
 * @param {() => void} close
 */
function drawTab(tab, close) {
  const name = h("b");
  const status = h("small");
  const link = h(
    "a",
    {},
    h("img", { src: tab.description?.icon, alt: "" }),
    h("span", { class: "tab-text" }, name, status),
  );
  const closer = iconButton("close", "", close);
  /** @param {MouseEvent} event */
  const onauxclick = (event) => {
    if (event.button !== MIDDLE_BUTTON) return;
    event.preventDefault();
    close();
  };
  const item = h("li", { class: "tab", "data-tab": tab.id, onauxclick }, link, closer);

  /** @param {boolean} isActive */
  function update(isActive) {
    setText(name, tab.name);
    setText(status, tab.status);
    link.href = tab.url;
    link.title = link.ariaLabel = label(tab);
    link.ariaCurrent = isActive ? "page" : null;
    closer.ariaLabel = gettext("Close tab: %(tab)s", { tab: label(tab) });
    closer.title = tab.mayNeedMe ? gettext("Close tab. You keep your seat.") : gettext("Close tab");
    item.classList.toggle("needs-me", tab.needsMe);
  }
  return { item, update };
}
