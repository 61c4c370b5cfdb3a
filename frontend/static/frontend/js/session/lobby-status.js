/** What the lobby knows of a session on an external server, which may itself have gone silent. */

import { follow } from "../lobby/lobby-socket.js";

const ASK_EVERY_MS = 5000;
const ANSWER_WITHIN_MS = 10000;

/**
 * @typedef {object} Word As `frontend/views/tables/session.py` gives it.
 * @property {boolean} ended
 * @property {string} reason
 * @property {string} [explanation] Of an end without a result, in the viewer's language.
 * @property {import("/static/games/engine/board/contract.js").Outcome | null} outcome
 * @property {string[]} kept Which of `record` and `replay` there are.
 * @property {string} address The server's.
 */

/**
 * @param {string} sessionId
 * @param {() => boolean} isWorried Whether to keep asking, in case a hint from the lobby is lost.
 * @param {(word: Word) => void} heard
 * @returns {() => void} Stops listening, as the session's end does.
 */
export function listenToLobby(sessionId, isWorried, heard) {
  let listening = true;
  const unfollow = follow(`session:${sessionId}`, ask);
  const timer = setInterval(() => isWorried() && ask(), ASK_EVERY_MS);

  async function ask() {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    // The game needs no lobby, so one that is down is no news.
    const word = await fetch(`/s/${sessionId}/word/`, { signal })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (!word || !listening) return;
    if (word.ended) stop();
    heard(word);
  }

  function stop() {
    listening = false;
    unfollow();
    clearInterval(timer);
  }

  return stop;
}
