/** This browser's evidence for checking a session's draws: the commitment it saw, and its seed. */

import { recall, remember } from "../storage.js";

const SESSIONS_KEPT = 200;

/** @typedef {{session: string, commitment: string, seed: string}} Evidence */

/**
 * The seed to offer against a commitment. It is stored before it is sent, and a commitment that
 * has changed gets a new one, so a server cannot choose its own seed knowing ours.
 * @param {string} session
 * @param {string} commitment
 * @returns {string}
 */
export function seedFor(session, commitment) {
  const kept = recall("seeds", /** @type {Evidence[]} */ ([]));
  const known = kept.find((each) => each.session === session && each.commitment === commitment);
  if (known) return known.seed;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const seed = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  remember("seeds", [...kept, { session, commitment, seed }].slice(-SESSIONS_KEPT));
  return seed;
}
