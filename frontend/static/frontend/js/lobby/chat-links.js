/** Finds the links to this site in a chat message. Any other address stays text. */

import { h } from "/static/games/engine/board/dom.js";

// Punctuation at the end belongs to the sentence.
const ADDRESS = /(https?:\/\/[!-~]*[\w/=])/;
// Link only to pages that change nothing when they are opened. /exit, for example, would log out.
const PAGES = /^\/($|(s|play|players|leaderboard|history|decks|servers|challenge)\/)/;

/**
 * @param {string} text
 * @returns {(string | HTMLElement)[]}
 */
export function withLinks(text) {
  return text.split(ADDRESS).map((part) => (isOwnPage(part) ? h("a", { href: part }, part) : part));
}

/** @param {string} text */
function isOwnPage(text) {
  return text.startsWith(`${location.origin}/`) && PAGES.test(new URL(text).pathname);
}
