/** Cards side by side, as buttons: a row's units, a hand or a pile. */

import { h } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { cardFace, cardLabel, updateFace } from "./card/card.js";

/**
 * @typedef {import("./types.js").Card} Card
 * @typedef {object} Look
 * @property {(card: Card) => boolean} [lit] Whether a card can be chosen.
 * @property {number | null} [picked] The id of the card that is picked up.
 * @property {number} [aimed] The id of the card that a move would be made on, once it is confirmed.
 * @property {(index: number) => HTMLElement | null} [gap] What stands before the card at an index.
 */

/** @type {WeakMap<Element, Card>} */
const shown = new WeakMap();

/**
 * The card that an event happened on, if any.
 * @param {EventTarget | null} target
 */
export function cardAt(target) {
  const button = target instanceof Element ? target.closest(".sk-card") : null;
  const card = button && shown.get(button);
  return card && button instanceof HTMLElement ? { card, button } : null;
}

/**
 * Keeps each card's element from one call to the next, and with it the focus and any animation.
 * @param {HTMLElement} line
 * @param {Card[]} cards
 * @param {Look} [look]
 */
export function showCards(line, cards, { lit, picked, aimed, gap } = {}) {
  const existing = new Map([...line.children].map((child) => [shown.get(child)?.id, child]));
  const wanted = cards.flatMap((card, index) => {
    const button = existing.get(card.id) ?? h("button", { class: "sk-card", "data-id": card.id });
    const label = cardLabel(card);
    const before = shown.get(button);
    if (!before) button.append(cardFace(card));
    else if (cardLabel(before) !== label) {
      updateFace(/** @type {HTMLElement} */ (button.firstChild), card);
    }
    shown.set(button, card);
    const isLit = lit?.(card) ?? false;
    button.classList.toggle("sk-lit", isLit);
    button.classList.toggle("sk-aimed", card.id === aimed);
    button.ariaLabel = isLit ? gettext("Choose %(card)s", { card: label }) : label;
    button.ariaPressed = picked === undefined ? null : String(picked === card.id);
    return [gap?.(index), button];
  });
  const children = [...wanted, gap?.(cards.length)].filter((child) => !!child);
  for (const child of [...line.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (line.children[index] !== child) line.insertBefore(child, line.children[index] ?? null);
  });
}

/**
 * The gap nearest to a point across a line. Each half of a card leads to the gap on that side.
 * @param {HTMLElement} line
 * @param {number} x
 * @returns {HTMLElement | undefined}
 */
export function nearestGap(line, x) {
  return nearest([...line.querySelectorAll(".sk-gap")], x);
}

/**
 * @param {Element[]} elements
 * @param {number} x
 * @returns {HTMLElement | undefined}
 */
export function nearest(elements, x) {
  const away = (/** @type {Element} */ element) => Math.abs(middle(element) - x);
  return /** @type {HTMLElement} */ ([...elements].sort((a, b) => away(a) - away(b))[0]);
}

/** @param {Element} element */
export function middle(element) {
  const { left, width } = element.getBoundingClientRect();
  return left + width / 2;
}
