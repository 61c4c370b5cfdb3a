/** Registers the service worker, and clears what an earlier user's pushes left in this browser. */

import { myId, pageVersion } from "../api.js";
import { showAppBadge } from "../notifications/badge.js";
import { dropUnwantedSubscription } from "../notifications/push.js";

// A new address makes the browser install the worker again, and so renews its offline page.
const query = new URLSearchParams({
  version: pageVersion(),
  language: document.documentElement.lang,
});

// Browsers have no service workers over plain HTTP, and may refuse one in a private window.
navigator.serviceWorker?.register(`/service-worker.js?${query}`).catch(() => {});
dropUnwantedSubscription().catch(() => {});
if (myId() === null) void showAppBadge(0, null);
