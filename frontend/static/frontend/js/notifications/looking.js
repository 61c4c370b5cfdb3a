/** Works out which table the user is looking at. The server holds back its pushes about that one. */

/** A page that stays on the screen this long without a touch has probably been left. */
const IDLE_AFTER_MS = 3 * 60 * 1000;

/** @type {Set<() => void>} */
const listeners = new Set();
let table = "";
let isIdle = false;
let idleTimer = 0;
/** @type {string | null} */
let reported = null;

/**
 * @returns {string | null} A session's id, "t" and a tournament's id, "" for any other page, or
 *   null if the user is not looking.
 */
export function lookingAt() {
  if (document.hidden || isIdle) return null;
  const tournament = /^\/tournaments\/(\d{1,12})\/$/.exec(location.pathname);
  return table || (tournament ? `t${tournament[1]}` : "");
}

/** @param {string} sessionId Empty if the page shows no table. */
export function setShownTable(sessionId) {
  table = sessionId;
  report();
}

/** @param {() => void} listener */
export function onLookingChanged(listener) {
  listeners.add(listener);
}

function report() {
  if (reported === lookingAt()) return;
  reported = lookingAt();
  for (const listener of listeners) listener();
}

function noteActivity() {
  isIdle = false;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => {
    isIdle = true;
    report();
  }, IDLE_AFTER_MS);
  report();
}

for (const type of ["visibilitychange", "pointerdown", "pointermove", "keydown", "wheel"]) {
  document.addEventListener(type, noteActivity, { capture: true, passive: true });
}
noteActivity();
