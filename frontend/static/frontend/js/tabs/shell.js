/** The set of tabs: which there are, which is showing, and the address and title that go with it. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { refreshTopic } from "../lobby/live-page.js";
import { setShownTable } from "../notifications/looking.js";
import { fetchPage, LOBBY, tabIdOf } from "./pages.js";
import { storeTab } from "./stored.js";
import { Strip } from "./strip.js";
import { Tab } from "./tab.js";
import { showTurnAlerts } from "./turn-alerts.js";

/** @typedef {import("./pages.js").Page} Page */

const WARNING_MS = 6000;

export class Shell {
  /** @type {Tab[]} The lobby is the first. */
  #tabs = [];
  #main = /** @type {HTMLElement} */ (document.querySelector("main"));
  /** @type {Strip<Tab>} */
  #strip = new Strip(/** @type {HTMLElement} */ (document.querySelector(".strip")), {
    close: (tab) => this.close(tab),
    next: () => this.#showNextTurn(),
  });
  #lobby = this.#tab(LOBBY);
  #user;
  /** Counts navigations, so that a slow reply cannot undo a later one. */
  #navigation = 0;
  /** The ids of the tabs that needed the player when the strip was last drawn. */
  #needing = "";

  /**
   * @param {Page} page The one that the browser loaded.
   * @param {import("./pages.js").Description[]} stored
   */
  constructor(page, stored) {
    this.#user = page.user;
    for (const { id } of stored) this.#tab(id);
    /** @type {Tab} */
    this.active = this.#tab(page.description?.id ?? LOBBY);
    this.active.hold(page);
    if (page.description) storeTab(this.active.id, true);
    history.replaceState(null, "", page.url);
    this.add(stored);
  }

  /** @returns {boolean} Whether the visitor has a name. */
  get signedIn() {
    return this.#user !== "";
  }

  /** @param {EventTarget | null} node */
  tabAround(node) {
    return this.#tabs.find((tab) => node instanceof Node && tab.element.contains(node));
  }

  /**
   * Opens the missing tabs in the background.
   * @param {import("./pages.js").Description[]} descriptions
   */
  add(descriptions) {
    const added = descriptions.map((description) => {
      const tab = this.#tab(description.id);
      const seatChanged = !!tab.page && tab.description?.seated !== description.seated;
      tab.description = description;
      if (tab.mayNeedMe && (!tab.page || seatChanged)) void this.refresh(tab);
      return tab;
    });
    this.#draw();
    return added;
  }

  /**
   * Shows an address in the tab where it belongs, fetching it only if that tab lacks it.
   * @param {URL} url
   * @param {{record?: boolean, focus?: boolean}} [how] Back and Forward are not recorded again.
   */
  async open(url, { record = true, focus = true } = {}) {
    const navigation = ++this.#navigation;
    const address = url.pathname + url.search;
    let tab = this.#tabs.find(({ id }) => id === tabIdOf(url));
    if (!tab?.page || (tab.url !== address && tab.page.screen !== "table")) {
      const page = await this.#fetch(address);
      if (page === undefined || navigation !== this.#navigation) return;
      if (page === null) return location.assign(address);
      tab = this.#hold(page);
    }
    this.#show(tab, record);
    if (focus) tab.focus();
  }

  /**
   * Posts a form of a tab, and shows the answer in the tab where that belongs.
   * @param {Tab} from
   * @param {string} action
   * @param {URLSearchParams} form
   */
  async submit(from, action, form) {
    const navigation = ++this.#navigation;
    const pressedId = document.activeElement?.id ?? "";
    from.submitting = true;
    const page = await this.#fetch(action, form);
    from.submitting = false;
    if (page === null) this.#warn(gettext("That was refused. Reload the page and try again."));
    if (!page) return void this.refresh(from);
    const tab = this.#hold(page);
    if (navigation === this.#navigation) {
      this.#show(tab, true);
      tab.focus();
      // Someone who is arranging seats keeps their place, unless there is a refusal to read.
      const refusal = tab.element.querySelector(".notice.error[role=alert]");
      if (refusal) refusal.scrollIntoView({ block: "center" });
      else if (page.screen === "waiting_room") document.getElementById(pressedId)?.focus();
    }
    // Leaving or cancelling a table ends in the lobby.
    if (tab === this.#lobby && from !== tab) this.close(from);
    this.#draw();
  }

  /**
   * Fetches a session's page again, as when its waiting room has become a table.
   * @param {Tab} tab
   */
  async refresh(tab) {
    // Taking the last seat changes the session before the form is answered, and the answer decides.
    const wanted = () => tab !== this.#lobby && !tab.submitting && this.#tabs.includes(tab);
    if (!wanted()) return;
    const before = tab.page;
    const page = await fetchPage(tab.url).catch(() => undefined);
    if (page === undefined || !wanted() || tab.page !== before) return;
    if (page === null) return this.close(tab);
    if (page.user !== this.#user) return location.reload();
    tab.hold(page);
    if (tab.mayNeedMe) storeTab(tab.id, true);
    this.#draw();
  }

  /**
   * Puts another session in a tab's place, as for a rematch.
   * @param {Tab} old
   * @param {string} url
   */
  async replace(old, url) {
    const page = await this.#fetch(url);
    if (!page || !this.#tabs.includes(old)) return;
    const tab = this.#hold(page);
    this.#tabs = this.#tabs.filter((other) => other !== tab);
    this.#tabs.splice(this.#tabs.indexOf(old), 0, tab);
    if (this.active === old) {
      this.#show(tab, true);
      tab.focus();
    }
    this.close(old);
  }

  /** @param {Tab} tab */
  close(tab) {
    const index = this.#tabs.indexOf(tab);
    if (index < 1) return;
    const neighbour = this.#tabs[index + 1] ?? this.#tabs[index - 1] ?? this.#lobby;
    this.#tabs.splice(index, 1);
    tab.remove();
    storeTab(tab.id, false);
    if (tab === this.active) {
      const url = neighbour === this.#lobby ? "/" : neighbour.url;
      this.#show(neighbour, false);
      history.pushState(null, "", url);
      void this.open(new URL(url, location.href), { focus: false });
    }
    this.#draw();
  }

  /** @param {string} id */
  #tab(id) {
    let tab = this.#tabs.find((other) => other.id === id);
    if (!tab) {
      tab = new Tab(id, () => this.#draw());
      this.#tabs.push(tab);
      this.#main.append(tab.element);
    }
    return tab;
  }

  /** @param {Page} page */
  #hold(page) {
    const tab = this.#tab(page.description?.id ?? LOBBY);
    tab.hold(page);
    if (page.description) storeTab(tab.id, true);
    if (tab === this.#lobby && tab === this.active) scrollTo(0, 0);
    return tab;
  }

  /**
   * @param {string} url
   * @param {URLSearchParams} [form]
   * @returns {Promise<Page | null | undefined>} Undefined once a failure has been dealt with.
   */
  async #fetch(url, form) {
    this.#main.ariaBusy = "true";
    try {
      const page = await fetchPage(url, form);
      if (!page || page.user === this.#user) return page;
      // Someone logged in or out in another window, and these tabs are not theirs.
      location.assign(page.url);
    } catch {
      this.#warn(gettext("The server did not answer. Try again in a moment."));
    } finally {
      this.#main.ariaBusy = null;
    }
    return undefined;
  }

  /**
   * @param {Tab} tab
   * @param {boolean} record
   */
  #show(tab, record) {
    if (tab !== this.active) this.active.hide();
    this.active = tab;
    // Update the history before drawing. Otherwise the previous entry would get the new title.
    if (record && tab.url !== location.pathname + location.search) {
      history.pushState(null, "", tab.url);
    }
    this.#draw();
    tab.show();
  }

  #showNextTurn() {
    const at = this.#tabs.indexOf(this.active);
    const onward = [...this.#tabs.slice(at + 1), ...this.#tabs.slice(0, at)];
    const next = onward.find((tab) => tab.needsMe);
    if (next) void this.open(new URL(next.url, location.href));
  }

  #draw() {
    const { active } = this;
    const needing = this.#tabs.filter((tab) => tab.needsMe).map(({ id }) => id);
    const count = needing.length;
    const elsewhere = count > Number(active.needsMe);
    const call = ngettext("%(count)s game needs you", "%(count)s games need you", count);
    document.title = `${count ? "● " : ""}${elsewhere ? `${call} · ` : ""}${active.title}`;
    document.body.classList.toggle("at-table", active.page?.screen === "table");
    setShownTable(active === this.#lobby ? "" : active.id);
    // The server sends no hint for a move in a live game, but its tab knows.
    if (`${needing}` !== this.#needing && active === this.#lobby)
      refreshTopic(active.element, "mine");
    this.#needing = `${needing}`;
    this.#strip.show(this.#tabs.slice(1), active);
    showTurnAlerts(this.#tabs.filter((tab) => tab !== active));
  }

  /** @param {string} text */
  #warn(text) {
    const warning = h("p", { class: "table-warning", role: "alert" }, text);
    this.#main.append(warning);
    setTimeout(() => warning.remove(), WARNING_MS);
  }
}
