/**
 * Keeps the banner and the moderators' notices current. A page with a lobby socket is told of a
 * change; the slow timer serves the other pages, and hints that were lost.
 */

import { api, myId } from "../api.js";

const RECHECK_MS = 30000;

const root = document.querySelector("[data-notices]");
/** Requests go one at a time, so that an older answer never replaces a newer one. */
let queue = Promise.resolve();

export function refreshNotices() {
  // After a failure the timer tries again.
  queue = queue.then(read).catch(() => {});
}

async function read() {
  if (!root || document.hidden) return;
  const response = await fetch("/notices/", { signal: AbortSignal.timeout(RECHECK_MS) });
  if (!response.ok) return;
  const fresh = document.createElement("div");
  // Rendered by this site's own templates.
  fresh.innerHTML = (await response.text()).trim();
  // A screen reader would read out every rewrite.
  if (fresh.innerHTML !== root.innerHTML.trim()) root.replaceChildren(...fresh.childNodes);
}

root?.addEventListener("click", async ({ target }) => {
  const id = target instanceof HTMLElement && target.dataset.dismiss;
  if (!id) return;
  // If this fails the notice stays, to be dismissed again.
  await api(`notices/${id}/seen/`, {}).catch(() => {});
  refreshNotices();
});

document.addEventListener("visibilitychange", refreshNotices);
setInterval(refreshNotices, RECHECK_MS);
if (myId() !== null) refreshNotices();
