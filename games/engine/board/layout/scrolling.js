/** A phone scrolls the page to make room for its keyboard, and does not scroll it back. */

/**
 * Brings the top of the table back into sight, and then its controls if both do not fit. It leaves
 * alone a player who has gone elsewhere on the page, such as to the chat.
 * @param {HTMLElement} board
 */
export function scrollBack(board) {
  const { top, bottom } = board.getBoundingClientRect();
  const isTyping = document.activeElement?.matches("input:read-write, textarea");
  if (isTyping || bottom <= 0 || top >= innerHeight) return;
  for (const part of [".lay-top", ".lay-controls"]) {
    board.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
}
