/** The server's list of this visitor's tabs. */

const ANSWER_WITHIN_MS = 10000;

/** Writes go one at a time, so that closing and reopening cannot change places. */
let writing = Promise.resolve();

export function csrfToken() {
  return document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";
}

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
        signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
      });
    } catch {
      // At worst a closed tab comes back, or a watched one does not.
    }
  });
}

/** @returns {Promise<import("./pages.js").Description[]>} None if the server is out of reach. */
export async function storedTabs() {
  const written = writing;
  await written;
  try {
    const response = await fetch("/tabs/", { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) });
    const { tabs } = await response.json();
    // A list that was read before the latest write would bring a closed tab back.
    return written === writing ? tabs : await storedTabs();
  } catch {
    return [];
  }
}
