/** Which game servers this page may reach. Its content security policy was fixed when it loaded. */

const RELOAD_AGAIN_AFTER_MS = 60_000;

const allowed = new Set(
  document.querySelector("meta[name=game-servers]")?.getAttribute("content")?.split(" "),
);
let reloading = false;

/** @param {string} address Of a page or a socket. */
export function originOf(address) {
  return new URL(address, location.href).origin.replace(/^ws/, "http");
}

/** @param {string} address */
export function isAllowedByPolicy(address) {
  return new URL(address, location.href).host === location.host || allowed.has(originOf(address));
}

/**
 * Reloads the page to get a policy that allows this server, unless that has just been tried.
 * @param {string} address
 * @returns {boolean} Whether the page is reloading.
 */
export function reloadFor(address) {
  if (reloading) return true;
  const key = `parlour:reloaded:${originOf(address)}`;
  try {
    if (Date.now() - Number(sessionStorage.getItem(key)) < RELOAD_AGAIN_AFTER_MS) return false;
    sessionStorage.setItem(key, String(Date.now()));
  } catch {
    // Without storage to record the attempt, the page might reload for ever.
    return false;
  }
  reloading = true;
  location.reload();
  return true;
}
