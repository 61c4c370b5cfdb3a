/** Alerts a player that it is their turn, with a sound and a mark on the tab. */

import { playSound } from "../sound/sound.js";

/**
 * @typedef {object} TableState
 * @property {string} status
 * @property {boolean} needsMe
 * @property {string} question What the others have proposed to the viewer, if anything.
 */

/**
 * @param {(state: TableState) => void} changed
 * @returns {(state: TableState, low: boolean) => void} To be told how things stand, however often.
 *   It acts on changes alone.
 */
export function attention(changed) {
  let last = { status: "", needsMe: false, question: "", low: false };
  return ({ status, needsMe, question }, low) => {
    if (needsMe && !last.needsMe) playSound("turn");
    else if (low && !last.low) playSound("hurry");
    if (status !== last.status || needsMe !== last.needsMe || question !== last.question) {
      changed({ status, needsMe, question });
    }
    last = { status, needsMe, question, low };
  };
}
