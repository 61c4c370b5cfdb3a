/** Calls a player to the table: by sound, and through its tab. */

import { playSound } from "./sound.js";

/**
 * @param {(state: {status: string, needsMe: boolean}) => void} changed
 * @returns {(status: string, needsMe: boolean, low: boolean) => void} To be told how things stand,
 *   however often. It acts on changes alone.
 */
export function attention(changed) {
  let last = { status: "", needsMe: false, low: false };
  return (status, needsMe, low) => {
    if (needsMe && !last.needsMe) playSound("turn");
    else if (low && !last.low) playSound("hurry");
    if (status !== last.status || needsMe !== last.needsMe) changed({ status, needsMe });
    last = { status, needsMe, low };
  };
}
