/** `<parlour-servers>`: sorts the table of game servers, and times each from this browser. */

import { gettext } from "/static/games/engine/board/i18n.js";
import { isAllowedByPolicy, reloadFor } from "../csp-origins.js";

const REFRESH_MS = 15000;
const REPLY_TIMEOUT_MS = 3000;

/**
 * Returns the faster of two requests, since the first also has to open the connection.
 * @param {string} address
 * @returns {Promise<number>} Milliseconds; infinite without an answer.
 */
async function ping(address) {
  let best = Infinity;
  for (let attempt = 0; attempt < 2; attempt++) {
    const start = performance.now();
    try {
      const response = await fetch(`${address}/healthz`, {
        cache: "no-store",
        credentials: "omit",
        redirect: "error",
        signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
      });
      if (!response.ok) break;
      best = Math.min(best, performance.now() - start);
    } catch {
      break;
    }
  }
  return Math.max(1, Math.round(best));
}

class ServerBrowser extends HTMLElement {
  /** @type {Map<string, number>} By address. */
  #pings = new Map();
  #column = "players";
  #descending = true;
  #timer = 0;

  connectedCallback() {
    this.addEventListener("click", ({ target }) => {
      const column = target instanceof Element && target.closest("button")?.dataset.sort;
      if (!column) return;
      this.#descending = column === this.#column ? !this.#descending : column === "players";
      this.#column = column;
      this.#show();
    });
    this.addEventListener("htmx:afterSwap", () => this.#measure());
    this.#timer = setInterval(() => {
      if (!document.hidden && !this.closest("[hidden]")) this.dispatchEvent(new Event("changed"));
    }, REFRESH_MS);
    // Deferred, so that a reload finds this page's address in the address bar.
    setTimeout(() => this.#measure());
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  #rows() {
    return [...this.querySelectorAll("tr")].filter((row) => row.dataset.name !== undefined);
  }

  #measure() {
    this.#show();
    for (const { dataset } of this.#rows()) {
      const { address } = dataset;
      if (!address) continue;
      if (!isAllowedByPolicy(address)) reloadFor(address);
      else {
        void ping(address).then((ms) => {
          this.#pings.set(address, ms);
          this.#show();
        });
      }
    }
  }

  #show() {
    for (const button of this.querySelectorAll("button")) {
      const direction = this.#descending ? "descending" : "ascending";
      const heading = button.closest("th");
      if (heading) heading.ariaSort = button.dataset.sort === this.#column ? direction : null;
    }
    const rows = this.#rows();
    for (const row of rows) {
      const ms = this.#pings.get(row.dataset.address ?? "");
      const cell = row.querySelector("[data-ping]");
      if (ms === undefined || !cell) continue;
      row.dataset.ping = ms === Infinity ? "" : String(ms);
      cell.textContent = ms === Infinity ? gettext("No answer") : gettext("%(ms)s ms", { ms });
    }
    const sorted = rows.toSorted((one, other) => this.#compare(one, other));
    if (sorted.every((row, index) => row === rows[index])) return;
    const focused = document.activeElement;
    rows[0].parentElement?.append(...sorted);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /**
   * @param {HTMLElement} one
   * @param {HTMLElement} other
   */
  #compare(one, other) {
    const [a, b] = [one, other].map((row) => row.dataset[this.#column] ?? "");
    // Unknown values are sorted last in either direction.
    if (!a || !b) return Number(!a) - Number(!b);
    const order = a.localeCompare(b, document.documentElement.lang, { numeric: true });
    return this.#descending ? -order : order;
  }
}

customElements.define("parlour-servers", ServerBrowser);
