/** One die: its face, and its tumble. */

import { h, svg } from "../../engine/board/dom.js";

/** Each face's pips, as cells of a three-by-three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const TUMBLE_MS = 750;

/**
 * @param {number} face
 * @param {string} [side] Where it sits on a tumbling cube.
 */
export function dieFace(face, side = "front") {
  const pips = (PIPS[face] ?? []).map((cell) =>
    svg("circle", {
      cx: 26 + 24 * (cell % 3),
      cy: 26 + 24 * Math.floor(cell / 3),
      r: face === 1 ? 13 : 9,
    }),
  );
  return h(
    "span",
    { class: `die-face die-${side}`, "data-pips": face },
    svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, pips),
  );
}

/**
 * A row of small dice, which a screen reader hears as their numbers.
 * @param {number[]} faces
 */
export function smallDice(faces) {
  const dice = faces.map((face) => dieFace(face));
  return h("span", { class: "dice-small", role: "img", "aria-label": faces.join(", ") }, dice);
}

/**
 * Throws a die in from the tray's edge. It is a whole cube only while it moves.
 * @param {HTMLElement} cube Holds the face that lands on top.
 * @param {number} face
 * @returns {() => void} Lands the die at once.
 */
export function tumble(cube, face) {
  const [a, b] = [1, 2, 3].filter((other) => other !== face && other !== 7 - face);
  const faces = { back: 7 - face, left: a, right: 7 - a, top: b, bottom: 7 - b };
  const sides = Object.entries(faces).map(([side, pips]) => dieFace(pips, side));
  cube.append(...sides);
  cube.classList.add("tumbling");

  const [x, y] = [between(-110, -85), between(-35, -10)];
  const [pitch, yaw, spin] = [between(-400, 400), between(-620, -400), between(-160, 160)];
  /** @type {(left: number, scale: number) => string} `left` is how much of the way remains. */
  const pose = (left, scale) =>
    `translate(${x * left}%, ${y * left}%) scale3d(${scale}, ${scale}, ${scale}) ` +
    `rotateZ(${spin * left}deg) rotateX(${pitch * left}deg) rotateY(${yaw * left}deg)`;
  const motion = cube.animate(
    [
      { transform: pose(1, 0.6), easing: "ease-in" },
      { transform: pose(0.5, 0.72), offset: 0.3 },
      { transform: pose(0.26, 0.86), offset: 0.52 },
      { transform: pose(0.08, 0.92), offset: 0.74, easing: "ease-out" },
      { transform: pose(-0.025, 1), offset: 0.9, easing: "ease-in" },
      { transform: pose(0, 1) },
    ],
    { duration: TUMBLE_MS * between(0.72, 1) },
  );
  const land = () => {
    motion.cancel();
    for (const side of sides) side.remove();
    cube.classList.remove("tumbling");
  };
  motion.addEventListener("finish", land);
  return land;
}

/**
 * @param {number} low
 * @param {number} high
 */
function between(low, high) {
  return low + Math.random() * (high - low);
}
