/** Sets up the service worker, and clears what an earlier user's pushes left in this browser. */

import { myId, pageVersion } from "../api.js";
import { showAppBadge } from "../notifications/badge.js";
import { dropUnwantedSubscription } from "../notifications/push.js";

const STYLE_FILES = ["css/theme.css", "css/controls.css", "css/site.css", "js/theme.js"].map(
  (file) => `/static/frontend/${file}`,
);
/** The addresses of the site's logo and colours change with them. */
const LOOK_FILES = [...document.querySelectorAll("link[rel=icon], link[data-accent]")].map((link) =>
  link.getAttribute("href"),
);
const OFFLINE_FILES = [...STYLE_FILES, ...LOOK_FILES].map((file) => `${file}?offline`);

/** Stores the offline page, and does so again after an upgrade or a change of language or look. */
async function storeOfflinePage() {
  const look = [document.querySelector(".brand")?.textContent, ...LOOK_FILES].join("-");
  const name = `offline-${pageVersion()}-${document.documentElement.lang}-${look}`;
  const cache = await caches.open(name);
  if (await cache.match("/offline/")) return;
  await cache.addAll(["/offline/", ...OFFLINE_FILES]);
  for (const other of await caches.keys()) if (other !== name) await caches.delete(other);
}

// Browsers have no service workers over plain HTTP, and may refuse one in a private window.
navigator.serviceWorker
  ?.register("/service-worker.js")
  .then(storeOfflinePage)
  .catch(() => {});
dropUnwantedSubscription().catch(() => {});
if (myId() === null) void showAppBadge(0, null);
