/**
 * The service worker. It shows pushes, and an offline page when the site cannot be reached.
 * Everything else always comes from the network, so it cannot keep a browser on old files.
 */

/** @type {any} TypeScript cannot load a worker's types together with a page's. */
const worker = self;

/**
 * @param {string} type
 * @param {(event: any) => Promise<unknown>} handler The worker is kept running until it is done.
 */
function handle(type, handler) {
  worker.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(handler(event)));
}

handle("install", () => worker.skipWaiting());

// `main.js` stores the offline page, and its files under addresses that end in "?offline".
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const isPage = request.method === "GET" && request.mode === "navigate";
  if (!isPage && !request.url.endsWith("?offline")) return;
  const stored = async () =>
    (await caches.match(isPage ? "/offline/" : request)) ?? Response.error();
  event.respondWith(fetch(request).catch(stored));
});

handle("push", async (event) => {
  const { title, body, url, unread } = event.data.json();
  // The site may have several addresses, and the login is at the one where this worker runs.
  const { pathname } = new URL(url, location.origin);
  await worker.registration.showNotification(title, {
    body,
    // A table's latest notification replaces its earlier one.
    tag: pathname,
    renotify: true,
    icon: "/site/logo/current/192.png",
    badge: "/static/frontend/img/app/badge.png",
  });
  await navigator.setAppBadge?.(unread).catch(() => {});
});

handle("notificationclick", async ({ notification }) => {
  notification.close();
  /** @type {any[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  // Any other open page is left alone, since it may show a live game.
  const open = pages.find((page) => new URL(page.url).pathname === notification.tag);
  await (open ? open.focus() : worker.clients.openWindow(notification.tag));
});
