/** What the animations share. */

export const FLIGHT_MS = 380;
export const EASING = "cubic-bezier(0.3, 0.7, 0.3, 1)";

/**
 * A copy of a card or a piece that lies over the board, to be moved about.
 * @param {Element} thing
 * @param {DOMRect} at
 * @param {HTMLElement} root
 */
export function ghostOf(thing, at, root) {
  const ghost = /** @type {HTMLElement} */ (thing.cloneNode(true));
  const { left, top } = root.getBoundingClientRect();
  ghost.classList.add("lay-ghost");
  ghost.ariaHidden = "true";
  delete ghost.dataset.card;
  ghost.style.cssText = `left: ${at.left - left}px; top: ${at.top - top}px; width: ${at.width}px;
    height: ${at.height}px; --card-width: ${at.width}px`;
  root.append(ghost);
  return ghost;
}

/**
 * The `translate` that takes the middle of one box to the middle of another.
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
export function offset(from, to) {
  const x = to.left + to.width / 2 - from.left - from.width / 2;
  const y = to.top + to.height / 2 - from.top - from.height / 2;
  return `${x}px ${y}px`;
}

/**
 * Animates something that is gone once the animation ends.
 * @param {HTMLElement} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
export function animateAway(element, keyframes, timing) {
  const animation = element.animate(keyframes, { fill: "both", ...timing });
  animation.onfinish = animation.oncancel = () => element.remove();
  return animation;
}

/**
 * Draws the eye to a number that has changed.
 * @param {HTMLElement} element
 */
export function pulse(element) {
  return element.animate({ scale: [1, 1.3, 1] }, { duration: 300, easing: "ease-out" });
}
