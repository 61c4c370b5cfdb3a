/**
 * The service worker. It shows pushes, and an offline page when the site cannot be reached.
 * Everything else always comes from the network, so it cannot keep a browser on old files.
 */

/** @type {any} TypeScript cannot load a worker's types together with a page's. */
const worker = self;

const CACHE = `offline${location.search}`;
const OFFLINE_PAGE = "/offline/";
const OFFLINE_FILES = [
  "css/theme.css",
  "css/controls.css",
  "css/site.css",
  "js/theme.js",
  "img/logo.svg",
].map((file) => `/static/frontend/${file}?offline`);

/**
 * @param {string} type
 * @param {(event: any) => Promise<unknown>} handler The worker is kept running until it is done.
 */
function handle(type, handler) {
  worker.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(handler(event)));
}

handle("install", async () => {
  const cache = await caches.open(CACHE);
  await cache.addAll([OFFLINE_PAGE, ...OFFLINE_FILES]);
  await worker.skipWaiting();
});

handle("activate", async () => {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  // With this, a page's request does not wait for the worker to start.
  await worker.registration.navigationPreload?.enable();
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, mode, url } = event.request;
  if (method === "GET" && mode === "navigate") event.respondWith(fetchOr(OFFLINE_PAGE, event));
  else if (url.endsWith("?offline")) event.respondWith(fetchOr(url, event));
});

/**
 * @param {string} fallback The address of what to answer with if the network fails.
 * @param {{request: Request, preloadResponse?: Promise<Response | undefined>}} event
 */
async function fetchOr(fallback, { request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return (await caches.match(fallback)) ?? Response.error();
  }
}

handle("push", async (event) => {
  const { title, body, url, unread } = event.data.json();
  // The site may have several addresses, and the login is at the one where this worker runs.
  const { pathname } = new URL(url, location.origin);
  await worker.registration.showNotification(title, {
    body,
    // A table's latest notification replaces its earlier one.
    tag: pathname,
    renotify: true,
    icon: "/static/frontend/img/app/192.png",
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
