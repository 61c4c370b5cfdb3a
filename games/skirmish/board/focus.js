/** The keyboard's way around the board: Tab stops once on each line, and arrows do the rest. */

import { middle, nearest } from "./line.js";

/** @type {Record<string, number>} */
const ACROSS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
/** @type {Record<string, number>} */
const DOWN = { ArrowUp: -1, ArrowDown: 1 };

/**
 * The buttons of each line that has any. Where there are gaps to choose, they are the stops.
 * @param {HTMLElement} board
 * @returns {HTMLElement[][]}
 */
function stops(board) {
  return [...board.querySelectorAll(".sk-line")]
    .filter((line) => !line.closest("[hidden], [inert]"))
    .map((line) => {
      const places = line.querySelectorAll("button:not(.sk-card)");
      return /** @type {HTMLElement[]} */ ([...(places.length ? places : line.children)]);
    })
    .filter((line) => line.length > 0);
}

/** @param {HTMLElement} board */
export function setTabStops(board) {
  for (const button of board.querySelectorAll(".sk-line > button")) {
    button.setAttribute("tabindex", "-1");
  }
  for (const line of stops(board)) {
    const focused = line.find((button) => button === document.activeElement);
    (focused ?? line.find((button) => button.matches(".sk-lit")) ?? line[0]).tabIndex = 0;
  }
}

/**
 * @param {HTMLElement} board
 * @param {string} key
 * @param {boolean} litOnly Whether to pass over whatever cannot be chosen.
 * @returns {boolean} Whether the key is one that moves the focus.
 */
export function moveFocus(board, key, litOnly) {
  if (!(key in ACROSS || key in DOWN)) return false;
  const from = /** @type {HTMLElement} */ (document.activeElement);
  const lines = stops(board)
    .map((line) => line.filter((one) => !litOnly || one === from || one.matches(".sk-lit")))
    .filter((line) => line.length > 0);
  const at = lines.findIndex((line) => line.includes(from));
  if (at < 0) {
    // From outside, up and down are left to scroll the page.
    if (!board.contains(from) && key !== "ArrowLeft" && key !== "ArrowRight") return false;
    lines.at(-1)?.[0].focus();
  } else if (key in DOWN) nearest(lines[at + DOWN[key]] ?? [], middle(from))?.focus();
  else {
    const line = lines[at];
    line[Math.max(0, Math.min(line.length - 1, line.indexOf(from) + ACROSS[key]))].focus();
  }
  setTabStops(board);
  return lines.length > 0;
}
