/** What this browser remembers. Storage may be blocked or full, and play goes on without it. */

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`parlour:${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`parlour:${key}`, JSON.stringify(value));
  } catch {
    // Nothing that is stored here is needed to play.
  }
}

/** @param {string} key */
export function forget(key) {
  try {
    localStorage.removeItem(`parlour:${key}`);
  } catch {
    // Blocked storage holds nothing.
  }
}
