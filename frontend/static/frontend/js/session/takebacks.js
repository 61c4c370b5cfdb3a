/** Recognises the step that takes a move back, and keeps its event from boards. */

/**
 * A game may have an `undo` event of its own, but only the platform's names a step.
 * @param {import("/static/games/engine/board/contract.js").GameEvent} event
 */
export function isTakeback(event) {
  return event.kind === "undo" && Number.isInteger(event.to_seq);
}

/**
 * A frame as a board gets it. A takeback has no events there, since a board could take its event
 * for one of the game's.
 * @template {import("/static/games/engine/board/contract.js").Frame} Shown
 * @param {Shown} frame
 * @returns {Shown}
 */
export function forBoard(frame) {
  return frame.events.some(isTakeback) ? { ...frame, events: [], isTakeback: true } : frame;
}
