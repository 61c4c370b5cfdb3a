/** The seeds that this browser has offered, each with the commitment that it answered. */

import { recall, remember } from "../storage.js";

/** In a slow game, a seed is offered before the seats are settled. */
export const UNKNOWN_SEAT = -1;
/** A slow game's seed must outlast the live games that are played meanwhile. */
const MAX_SEEDS = 1000;

/** @typedef {{session: string, seat: number, commitment: string, seed: string}} Offer */

const offers = () => recall("seeds", /** @type {Offer[]} */ ([]));

/**
 * @param {string} session
 * @returns {Offer | undefined} The latest, which is the one that play must have begun with.
 */
export function offerIn(session) {
  return offers()
    .filter((each) => each.session === session)
    .pop();
}

/**
 * @param {string} session
 * @param {string[]} seeds The record's, by seat.
 * @returns {Offer | undefined} The one whose seed was used. A server takes a seat's first seed,
 *   which may have come from another of the player's devices.
 */
export function usedOfferIn(session, seeds) {
  return offers().find(
    (each) => each.session === session && each.seed === seeds[each.seat]?.toLowerCase(),
  );
}

/**
 * Notes which seat an offer was for, if that was not known when it was made.
 * @param {string} session
 * @param {number} seat
 */
export function settleSeat(session, seat) {
  if (offerIn(session)?.seat !== UNKNOWN_SEAT) return;
  const settled = offers().map((each) => (each.session === session ? { ...each, seat } : each));
  remember("seeds", settled);
}

/**
 * Whether an earlier session had the same commitment, and so has given its seed away.
 * @param {Offer} offer
 */
export function isReused({ session, commitment }) {
  const first = offers().find((each) => each.commitment === commitment);
  return first !== undefined && first.session !== session;
}

/**
 * The seed to offer against a commitment. It is stored before it is sent, and any change of
 * commitment gets a new one, so a server cannot choose its own seed knowing ours.
 * @param {string} session
 * @param {number} seat
 * @param {string} commitment
 * @returns {string}
 */
export function seedFor(session, seat, commitment) {
  const known = offerIn(session);
  if (known?.commitment === commitment && known.seat === seat) return known.seed;
  const seed = hex(crypto.getRandomValues(new Uint8Array(16)));
  remember("seeds", [...offers(), { session, seat, commitment, seed }].slice(-MAX_SEEDS));
  return seed;
}

/** @param {Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
