/** A deck in the editor, and the browser's copy of it until it is saved. */

import { recall, remember } from "../storage.js";

/**
 * @typedef {Record<string, number>} Cards Copies, by English name.
 * @typedef {{name: string, cards: Cards}} Draft
 * @typedef {Draft & {base?: Draft}} KeptDraft With the deck as it was before these changes.
 * @typedef {object} Limits
 * @property {number} fewest
 * @property {number} most
 * @property {Record<string, number>} tiers The most cards of each tier that has a limit.
 * @property {Record<string, number>} copies The most copies of one card, by its tier.
 * @property {number} fileBytes
 */

/** @param {Cards} cards */
export function asText(cards) {
  const names = Object.keys(cards).filter((name) => cards[name] > 0);
  return names
    .sort()
    .map((name) => `${cards[name]} ${name}\n`)
    .join("");
}

/**
 * @param {Draft} one
 * @param {Draft} other
 */
export function isSame(one, other) {
  return one.name === other.name && asText(one.cards) === asText(other.cards);
}

/**
 * @param {string} key
 * @returns {KeptDraft | null}
 */
export function keptDraft(key) {
  return recall(`deck:${key}`, null);
}

/**
 * @param {string} key
 * @param {KeptDraft | null} draft
 */
export function keepDraft(key, draft) {
  remember(`deck:${key}`, draft);
}

/** @param {string} key The draft being sent. A new deck comes back under another key. */
export function noteSaving(key) {
  remember("deck-being-saved", key);
}

export function forgetSavedDraft() {
  keepDraft(recall("deck-being-saved", "new"), null);
}
