/** Sets up the service worker, and clears what an earlier user's pushes left in this browser. */

import "../storage.js";
import { myId, pageVersion } from "../api.js";
import { showAppBadge } from "../notifications/badge.js";
import { dropUnwantedSubscription } from "../notifications/push.js";

const STYLE_FILES = ["../../css/base.css", "../theme.js"].map(
  (file) => new URL(file, import.meta.url).pathname,
);
/** The addresses of the site's logo and colours change with them. */
const LOOK_FILES = [...document.querySelectorAll("link[rel=icon], link[data-accent]")].map(
  (link) => link.getAttribute("href") ?? "",
);

/** Stores the offline page, and does so again after an upgrade or a change of language or look. */
async function storeOfflinePage() {
  const look = [document.querySelector(".brand")?.textContent, ...LOOK_FILES].join("-");
  const name = `offline-${pageVersion()}-${document.documentElement.lang}-${look}`;
  const cache = await caches.open(name);
  if (await cache.match("/offline/")) return;
  // This page has loaded these files, so they come from the browser's own cache.
  for (const file of [...STYLE_FILES, ...LOOK_FILES]) {
    await cache.put(`${file}?offline`, await fetch(file));
  }
  await cache.add("/offline/");
  for (const other of await caches.keys()) if (other !== name) await caches.delete(other);
}

// Browsers have no service workers over plain HTTP, and may refuse one in a private window.
navigator.serviceWorker
  ?.register("/service-worker.js")
  .then(storeOfflinePage)
  .catch(() => {});
dropUnwantedSubscription().catch(() => {});
if (myId() === null) void showAppBadge(0, null);
