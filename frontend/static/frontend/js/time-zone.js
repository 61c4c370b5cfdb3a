// Tells the server this browser's time zone, in the cookie that `frontend/middleware/time_zones.py` reads.
// A page that has already shown times in another zone is loaded again.
(() => {
  const COOKIE_NAME = "parlour_time_zone";
  const COOKIE_AGE_SECONDS = 400 * 24 * 60 * 60;

  const storedZone = () => document.cookie.match(`(?:^|; )${COOKIE_NAME}=([^;]+)`)?.[1] ?? "UTC";
  const zoneOfPage = storedZone();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API is missing over plain HTTP.
  document.cookie = `${COOKIE_NAME}=${zone}; path=/; max-age=${COOKIE_AGE_SECONDS}; samesite=lax`;

  // The cookie is read back, so that a browser which refuses cookies does not reload for ever.
  const hasChanged = storedZone() !== zoneOfPage;
  if (!hasChanged || !document.currentScript?.hasAttribute("data-may-reload")) return;
  addEventListener("DOMContentLoaded", () => document.querySelector("time") && location.reload());
})();
