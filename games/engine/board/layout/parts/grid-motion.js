/** Animates a move on a grid: pieces are placed, slide, jump, turn over and are taken. */

import { animateAway, EASING } from "../motion.js";

const PACE = { place: 220, slide: 300, turn: 360, perCell: 70, remove: 260 };
const [WHOLE, EDGE] = [{ scale: "1 1" }, { scale: "0 1.1" }];

/**
 * @typedef {object} Scene
 * @property {import("./cells.js").Cells} before
 * @property {import("./cells.js").Cells} after
 * @property {ReturnType<typeof import("./cells.js").changes>} change
 * @property {number[]} path The last move's cells, if the view has them.
 * @property {HTMLElement[]} buttons By place. They already hold the pieces of `after`.
 * @property {boolean} isTurned
 * @property {(value: string) => HTMLElement} drawOld
 */

/**
 * @param {Scene} scene
 * @returns {Animation[]}
 */
export function animateMove(scene) {
  const { before, change, buttons } = scene;
  const paths = pathsOf(scene);
  const landedOn = change.slid.map(([, to]) => to).filter((to) => before.values[to]);
  const drop = { scale: [1.5, 1], opacity: [0, 1] };
  return [
    ...paths.flatMap((path) => slide(scene, path)),
    ...change.placed.map((place) =>
      buttons[place].lastElementChild?.animate(drop, { duration: PACE.place, easing: EASING }),
    ),
    ...change.turned.flatMap((place) => turn(scene, place)),
    ...[...change.removed, ...landedOn].map((place) => take(scene, place, paths)),
  ].filter((animation) => animation !== undefined);
}

/** @param {Scene} scene */
function pathsOf({ change, path, after }) {
  const [start, end] = [path[0], path.at(-1)];
  const paths = change.slid.map(([from, to]) => (from === start && to === end ? path : [from, to]));
  // A piece that comes back to its own cell leaves no difference between the views.
  const isCircle = path.length > 2 && start === end && after.values[start];
  return isCircle && paths.length === 0 && change.removed.length > 0 ? [path] : paths;
}

/**
 * A piece that changes on its way, as by being crowned, does so once it has arrived.
 * @param {Scene} scene
 * @param {number[]} path
 */
function slide(scene, path) {
  const { before, after, buttons, isTurned } = scene;
  const [from, to] = [path[0], path[path.length - 1]];
  const keyframes = path.map((place) => {
    const [x, y] = after.between(to, place).map((count) => count * (isTurned ? -100 : 100));
    return { translate: `${x}% ${y}%`, zIndex: 3, easing: "ease-in-out" };
  });
  const duration = PACE.slide * (path.length - 1);
  if (before.values[from] === after.values[to]) {
    return [buttons[to].lastElementChild?.animate(keyframes, duration)];
  }
  const old = putBack(scene, from, to);
  return [old.animate(keyframes, duration), ...flip(old, buttons[to], duration)];
}

/**
 * The further from where a piece was put, the later it turns.
 * @param {Scene} scene
 * @param {number} place
 */
function turn(scene, place) {
  const origin = scene.change.placed[0] ?? place;
  const distance = Math.max(...scene.after.between(origin, place).map(Math.abs));
  return flip(putBack(scene, place), scene.buttons[place], distance * PACE.perCell);
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} button It holds the piece that takes the old one's place.
 * @param {number} delay
 */
function flip(old, button, delay) {
  const timing = { duration: PACE.turn, delay };
  return [
    button.lastElementChild?.animate([EDGE, EDGE, WHOLE], { ...timing, fill: "backwards" }),
    animateAway(old, [WHOLE, EDGE, EDGE], timing),
  ];
}

/**
 * A piece goes as it is jumped over, or else as the move ends.
 * @param {Scene} scene
 * @param {number} place
 * @param {number[][]} paths
 */
function take(scene, place, paths) {
  const hops = paths.map((path) => {
    const jump = path.findIndex((cell, hop) => hop > 0 && path[hop - 1] + cell === 2 * place);
    return jump > 0 ? jump : path.length - 1;
  });
  const delay = Math.max(0, ...hops.map((count) => (count - 0.3) * PACE.slide));
  const timing = { duration: PACE.remove, delay };
  return animateAway(putBack(scene, place), [{}, { scale: 0.4, opacity: 0 }], timing);
}

/**
 * Draws the piece that a cell held before the move.
 * @param {Scene} scene
 * @param {number} place
 * @param {number} at
 */
function putBack({ before, buttons, drawOld }, place, at = place) {
  const old = drawOld(before.values[place]);
  buttons[at].prepend(old);
  return old;
}
