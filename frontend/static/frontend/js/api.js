/** Calls this site's REST API with the page's cookie. */

import { gettext } from "/static/games/engine/board/i18n.js";

const REPLY_TIMEOUT_MS = 15000;

/**
 * Sends a GET request or, if there is a body, a POST.
 * @param {string} path Under `/api/v1/`.
 * @param {object} [body]
 * @param {string} [method] For a request with a body.
 * @returns {Promise<any>} Rejects with an error whose message can be shown to the player,
 *   and whose cause has the messages by field, if any.
 */
export async function api(path, body, method = "POST") {
  const post = {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: JSON.stringify(body),
  };
  let response;
  let reply;
  try {
    const signal = AbortSignal.timeout(REPLY_TIMEOUT_MS);
    response = await fetch(`/api/v1/${path}`, { signal, ...(body && post) });
    reply = response.status === 204 ? null : await response.json();
  } catch {
    throw new Error(gettext("The site cannot be reached. Try again in a moment."));
  }
  if (!response.ok) throw new Error(reply.message, { cause: reply.fields });
  return reply;
}

/** @returns {number | null} The id of the user who is signed in. */
export function myId() {
  return Number(meta("user-id")) || null;
}

export function csrfToken() {
  return meta("csrf-token");
}

/** @returns {string} Names the site's files as they were when this page was loaded. */
export function pageVersion() {
  return meta("site-version");
}

/** @param {string} name */
function meta(name) {
  return document.querySelector(`meta[name="${name}"]`)?.getAttribute("content") ?? "";
}
