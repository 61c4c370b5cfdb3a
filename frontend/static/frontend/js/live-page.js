/**
 * Keeps a lobby page current. The server pushes the public list into `[data-public-list]`; an
 * element with `data-follow="ID"` gets a `changed` event when that session changes, on which htmx
 * fetches it again.
 */

import { Link } from "./link.js";

const PING_AFTER_MS = 20000;
const SUBMIT_WITHIN_MS = 20000;

const list = document.querySelector("[data-public-list]");
const offline = /** @type {HTMLElement} */ (document.querySelector("[data-offline]"));
const followers = () =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-follow]")]);
let following = "";
let submittedAt = -Infinity;

const link = new Link({
  address: async () => `/ws/lobby/?language=${document.documentElement.lang}`,
  pingAfterMs: PING_AFTER_MS,
  opened: () => {
    following = "";
    follow();
  },
  lost: () => {
    offline.hidden = false;
  },
  received: (message) => {
    offline.hidden = true;
    if (message.type === "list") showList(message.html);
    // Reading again after subscribing catches whatever happened before it.
    if (message.type === "following") notify(followers()[0]);
    if (message.type === "changed") {
      notify(followers().find((element) => element.dataset.follow === message.session));
    }
  },
});

function follow() {
  const sessions = followers().map((element) => element.dataset.follow);
  const request = { type: "follow", list: list !== null, sessions };
  if (JSON.stringify(request) === following) return;
  following = JSON.stringify(request);
  link.send(request);
}

/** @param {HTMLElement | undefined} element */
function notify(element) {
  element?.dispatchEvent(new Event("changed", { bubbles: true }));
}

/** @param {string} html Rendered by this site's own templates. */
function showList(html) {
  if (!list) return;
  const focused = document.activeElement?.closest("[data-session]")?.getAttribute("data-session");
  list.innerHTML = html;
  hideOwnTables();
  const again = focused && list.querySelector(`[data-session="${focused}"] .button`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** Everyone gets the same list, and the viewer's own tables are already shown above it. */
function hideOwnTables() {
  const own = new Set(followers().map((element) => element.dataset.follow));
  for (const row of list?.querySelectorAll("li") ?? []) row.hidden = own.has(row.dataset.session);
}

hideOwnTables();
document.addEventListener("htmx:afterSettle", () => {
  follow();
  hideOwnTables();
});

// Taking the last seat changes the session before the form is answered. A reload for that change
// would abort the form's request, and with it the cookie of the guest who now holds the seat.
document.addEventListener("submit", () => {
  submittedAt = performance.now();
});
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (performance.now() - submittedAt < SUBMIT_WITHIN_MS) event.preventDefault();
});
