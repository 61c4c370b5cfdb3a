/** What the lobby knows of a session on an external server, which may itself have gone silent. */

import { follow } from "../lobby/lobby-socket.js";

const ASK_EVERY_MS = 5000;
const REPLY_TIMEOUT_MS = 10000;

/**
 * @typedef {object} SessionStatus As `frontend/views/tables/session.py` gives it.
 * @property {boolean} ended
 * @property {string} reason
 * @property {string} [explanation] Of an end without a result, in the viewer's language.
 * @property {import("/static/games/engine/board/contract.js").Outcome | null} outcome
 * @property {string[]} kept Which of `record` and `replay` there are.
 * @property {string} address The server's.
 */

/**
 * @param {string} sessionId
 * @param {() => boolean} shouldPoll Whether to keep asking, in case a hint from the lobby is lost.
 * @param {(status: SessionStatus) => void} heard
 * @returns {() => void} Stops listening, as the session's end does.
 */
export function watchSessionStatus(sessionId, shouldPoll, heard) {
  let listening = true;
  const unfollow = follow(`session:${sessionId}`, ask);
  const timer = setInterval(() => shouldPoll() && ask(), ASK_EVERY_MS);

  async function ask() {
    const signal = AbortSignal.timeout(REPLY_TIMEOUT_MS);
    // Ignore a failure, since the game goes on without the lobby.
    const status = await fetch(`/s/${sessionId}/word/`, { signal })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (!status || !listening) return;
    if (status.ended) stop();
    heard(status);
  }

  function stop() {
    listening = false;
    unfollow();
    clearInterval(timer);
  }

  return stop;
}
