/** Reloads a page that has stayed open through an upgrade of the site, once that costs nothing. */

import { pageVersion } from "../api.js";
import { isSubmitting } from "../forms.js";
import { follow } from "../lobby/lobby-socket.js";

const RECHECK_MS = 1000;
/** During a rolling upgrade two workers may disagree, which must not cause reload after reload. */
const MIN_PAGE_AGE_MS = 30000;

let isOutdated = false;

function isInUse() {
  const fields = [...document.querySelectorAll("input:not([type]), input[type=text], textarea")];
  const isTyping = /** @type {HTMLInputElement[]} */ (fields).some(
    (field) => field.value !== field.defaultValue,
  );
  const isPlaying = !document.hidden && document.body.classList.contains("at-table");
  return isTyping || isPlaying || isSubmitting();
}

function hasJustReloaded() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return load?.type === "reload" && performance.now() < MIN_PAGE_AGE_MS;
}

function reloadIfOutdated() {
  if (isOutdated && !isInUse() && !hasJustReloaded()) location.reload();
}

follow("site", (message) => {
  if (message.type === "following") isOutdated = message.version !== pageVersion();
});
setInterval(reloadIfOutdated, RECHECK_MS);
