/** Fetches the site's ordinary pages, and takes from each the part that goes in a tab. */

import { h } from "/static/games/engine/board/dom.js";

const REPLY_TIMEOUT_MS = 20000;
const SESSION_PATH = /^\/s\/([^/]+)\/$/;
const LOBBY_PATHS = [
  /^\/((play|games)\/[^/]+\/|challenge\/(\d+\/)?|servers\/)?$/,
  /^\/tournaments\/(new\/([^/]+\/)?|\d+\/(edit\/|correct\/\d+\/\d+\/)?)?$/,
];

export const LOBBY = "lobby";

/** @type {Promise<unknown> | undefined} */
let htmxLoading;

/**
 * @typedef {object} Description A session's tab, as `frontend/tabs.py` describes it.
 * @property {string} id
 * @property {string} url
 * @property {string} title The game's.
 * @property {string[]} names Everyone at the table but the viewer.
 * @property {string} icon
 * @property {string} status
 * @property {boolean} seated
 */

/**
 * @typedef {object} Page
 * @property {string} url
 * @property {string} title
 * @property {string} screen
 * @property {string} user Whom it was rendered for.
 * @property {Description | null} description Null for a page of the lobby.
 * @property {HTMLElement} element
 */

/**
 * @param {URL | Location} url
 * @returns {string | null} The tab in which an address belongs, if any.
 */
export function tabIdOf({ origin, pathname }) {
  if (origin !== location.origin) return null;
  if (LOBBY_PATHS.some((path) => path.test(pathname))) return LOBBY;
  return SESSION_PATH.exec(pathname)?.[1] ?? null;
}

/**
 * Opens another table in the place of this one's tab, as for a rematch.
 * @param {Element} from Anything within the tab.
 * @param {string} url
 */
export function moveOn(from, url) {
  const event = new CustomEvent("moveon", { detail: { url }, bubbles: true, cancelable: true });
  if (from.dispatchEvent(event)) location.assign(url);
}

/**
 * @param {Document} source
 * @param {URL | Location} address
 * @returns {Page | null} Null for a page that does not live in a tab.
 */
export function readPage(source, address) {
  const element = source.querySelector("main > .pane");
  if (!(element instanceof HTMLElement)) return null;
  const description = JSON.parse(element.querySelector(":scope > script")?.textContent ?? "null");
  const { screen = "", user = "" } = element.dataset;
  // A refused form is answered at the form's address, which is not the tab's.
  const url = tabIdOf(address) ? address.pathname + address.search : (description?.url ?? "/");
  return { url, title: source.title, screen, user, description, element };
}

/**
 * @param {string} url
 * @param {URLSearchParams} [form] Posted, if given.
 * @returns {Promise<Page | null>}
 */
export async function fetchPage(url, form) {
  const response = await fetch(url, {
    method: form ? "POST" : "GET",
    body: form ?? null,
    headers: { "X-Pane": "1" },
    signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
  });
  if (response.status >= 500) throw new Error(`No page: ${response.status}`);
  const source = new DOMParser().parseFromString(await response.text(), "text/html");
  // DOMParser has scripting off, so it turns the contents of <noscript> into real elements.
  for (const fallback of source.querySelectorAll("noscript")) fallback.remove();
  await loadHtmxFor(source);
  return readPage(source, new URL(response.url));
}

/**
 * A table needs no htmx, so a page that began as one has yet to load it.
 * @param {Document} source
 */
async function loadHtmxFor(source) {
  const src = source.querySelector("script[data-htmx]")?.getAttribute("src");
  if (!src || "htmx" in globalThis) return;
  htmxLoading ??= new Promise((onload, onerror) => {
    document.head.append(h("script", { src, onload, onerror }));
  });
  await htmxLoading.finally(() => {
    htmxLoading = undefined;
  });
}
