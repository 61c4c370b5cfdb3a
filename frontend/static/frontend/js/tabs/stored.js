/** The server's list of this visitor's tabs. */

import { csrfToken } from "../api.js";

const REPLY_TIMEOUT_MS = 10000;

/** Writes go one at a time, so that a close and a reopen reach the server in order. */
let writing = Promise.resolve();

/**
 * @param {string} id
 * @param {boolean} isOpen
 */
export function storeTab(id, isOpen) {
  writing = writing.then(async () => {
    try {
      await fetch(`/tabs/${id}/`, {
        method: isOpen ? "PUT" : "DELETE",
        headers: { "X-CSRFToken": csrfToken() },
        keepalive: true,
        signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
      });
    } catch {
      // Ignore a failure. At worst a closed tab reappears, or a watched game's tab does not.
    }
  });
}

/**
 * @param {"" | "?running"} query
 * @returns {Promise<import("./pages.js").Description[] | null>} Null if the server is out of reach.
 */
export async function storedTabs(query = "") {
  const written = writing;
  await written;
  try {
    const response = await fetch(`/tabs/${query}`, {
      signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
    });
    const { tabs } = await response.json();
    // A list that was read before the latest write would bring a closed tab back.
    return written === writing ? tabs : await storedTabs(query);
  } catch {
    return null;
  }
}
