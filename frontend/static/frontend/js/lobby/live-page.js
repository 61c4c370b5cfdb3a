/**
 * Keeps a pane of the lobby current. The server pushes the public list into `[data-public-list]`,
 * or one game's open tables if that attribute names a game. An element with `data-follow="TOPIC"`
 * gets a `changed` event when there is news of that topic, on which htmx fetches it again.
 */

import { follow } from "./lobby-socket.js";

/**
 * Skip an unchanged list. Redrawing it would lose a click in progress, and a screen reader would
 * read it out.
 * @param {Element} element
 * @param {string} html Rendered by this site's own templates.
 */
function alreadyShows(element, html) {
  const fresh = /** @type {Element} */ (element.cloneNode());
  fresh.innerHTML = html;
  return fresh.isEqualNode(element);
}

/** @param {Event} event */
function skipIfUnchanged(event) {
  const { detail } = /** @type {CustomEvent} */ (event);
  const { target, serverResponse } = detail;
  if (target.matches("[data-follow]") && alreadyShows(target, serverResponse)) {
    detail.shouldSwap = false;
  } else keepScroll(target);
}

/**
 * A wide table that the reader has scrolled sideways stays there when it is redrawn.
 * @param {Element} target
 */
function keepScroll(target) {
  const wide = [...target.querySelectorAll("[data-keep-scroll]")];
  const positions = wide.map(({ id, scrollLeft }) => ({ id, left: scrollLeft }));
  const restore = () => {
    for (const { id, left } of positions) document.getElementById(id)?.scrollTo({ left });
  };
  if (wide.length) target.addEventListener("htmx:afterSwap", restore, { once: true });
}

/**
 * @param {HTMLElement} root
 * @param {string} topic
 */
export function refreshTopic(root, topic) {
  const follower = root.querySelector(`[data-follow="${topic}"]`);
  follower?.dispatchEvent(new Event("changed", { bubbles: true }));
}

/**
 * @param {HTMLElement} root
 * @returns {() => void} Stops following.
 */
export function keepLive(root) {
  const list = root.querySelector("[data-public-list]");
  const game = list?.getAttribute("data-public-list");
  /** @type {Map<string, () => void>} */
  const following = new Map();

  function followWhatIsShown() {
    const followers = [...root.querySelectorAll("[data-follow]")];
    const topics = new Set(followers.map((element) => element.getAttribute("data-follow") ?? ""));
    if (list) topics.add(game ? `list:${game}` : "list");
    for (const [topic, stop] of following) {
      if (topics.has(topic)) continue;
      stop();
      following.delete(topic);
    }
    for (const topic of topics) {
      if (following.has(topic)) continue;
      const stop = follow(topic, (message) => receive(topic, message));
      following.set(topic, stop);
    }
    hideOwnTables();
  }

  /**
   * @param {string} topic
   * @param {any} message
   */
  function receive(topic, message) {
    if (message.type === "list") showList(message.html);
    // Reading again after subscribing catches whatever happened before it.
    if (message.type === "following" || message.type === "changed") refreshTopic(root, topic);
  }

  /** @param {string} html Rendered by this site's own templates. */
  function showList(html) {
    if (!list || alreadyShows(list, html)) return;
    const focused = document.activeElement?.closest("[data-session]")?.getAttribute("data-session");
    list.innerHTML = html;
    hideOwnTables();
    const again = focused && list.querySelector(`[data-session="${focused}"] .button`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  /** Everyone gets the same list, and the viewer's own tables are already shown above it. */
  function hideOwnTables() {
    for (const row of list?.querySelectorAll("li") ?? []) {
      row.hidden = root.querySelector(`[data-own="${row.dataset.session}"]`) !== null;
    }
  }

  followWhatIsShown();
  root.addEventListener("htmx:beforeSwap", skipIfUnchanged);
  root.addEventListener("htmx:afterSettle", followWhatIsShown);
  return () => {
    root.removeEventListener("htmx:beforeSwap", skipIfUnchanged);
    root.removeEventListener("htmx:afterSettle", followWhatIsShown);
    for (const stop of following.values()) stop();
  };
}
