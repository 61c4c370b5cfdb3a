/**
 * What this browser remembers. Storage may be blocked or full, and play goes on without it.
 * All of it but the device's own settings belongs to one user, and goes when they log out.
 */

import { myId } from "./api.js";

const PREFIX = "parlour:";
const DEVICE_SETTINGS = ["theme", "muted", "confirm-slow-moves", "confirm-live-moves"];
const NOBODY = 0;

const me = myId() ?? NOBODY;

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  // A page that was left open may outlive its user's login.
  if (recall("owner", me) === me) write(key, value);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Nothing that is stored here is needed to play.
  }
}

/** @param {string} key */
export function forget(key) {
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Blocked storage holds nothing.
  }
}

function forgetEverything() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    for (const key of keys.map((each) => each.slice(PREFIX.length))) {
      if (!DEVICE_SETTINGS.includes(key)) forget(key);
    }
  } catch {
    // Blocked storage holds nothing.
  }
}

function takeOver() {
  const owner = recall("owner", /** @type {number | null} */ (null));
  // A visitor keeps their draft on signing in. What 0.1.0 stored names no owner, and is taken to
  // belong to whoever is signed in.
  const isMine = owner === null ? me !== NOBODY : owner === me || owner === NOBODY;
  if (!isMine) forgetEverything();
  write("owner", me);
}

takeOver();
