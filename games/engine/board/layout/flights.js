/**
 * Flies cards from where they were to where they are.
 *
 * A part marks each place that holds cards with `data-place`, and each card that is face up with
 * `data-card`. `data-hidden` is the number of a place's other cards. `data-from` and `data-to` name
 * the seat that a place's cards come from or go to, where no count would tell.
 */

import { cardElement } from "./card.js";
import { animateAway, EASING, FLIGHT_MS, ghostOf, offset } from "./motion.js";

const STAGGER_MS = 35;
const MAX_STAGGERED = 13;
const MAX_FLYING_BACKS = 6;

/**
 * @typedef {{id: string, element: HTMLElement, box: DOMRect, place: Place}} Card
 * @typedef {{box: DOMRect, hidden: number, from?: string, to?: string, cards: Card[]}} Place
 */

/**
 * Notes where the cards are. Call what it returns once they have been drawn elsewhere.
 * @param {HTMLElement} root
 * @returns {() => Animation[]}
 */
export function watchCards(root) {
  const before = survey(root);
  return () => fly(before, survey(root), root);
}

/** @param {HTMLElement} root */
function survey(root) {
  /** @type {Map<string, Place>} */
  const places = new Map();
  for (const element of within(root, "[data-place]")) {
    if (!element.offsetParent) continue;
    const { place: name = "", hidden = 0, from, to } = element.dataset;
    const box = element.getBoundingClientRect();
    /** @type {Place} */
    const place = { box, hidden: Number(hidden), from, to, cards: [] };
    place.cards = within(element, "[data-card]").map((card) => ({
      id: card.dataset.card ?? "",
      element: card,
      box: card.getBoundingClientRect(),
      place,
    }));
    places.set(name, place);
  }
  return places;
}

/**
 * @param {Map<string, Place>} before
 * @param {Map<string, Place>} after
 * @param {HTMLElement} root
 */
function fly(before, after, root) {
  const { shifted, arrived, left, lost, gained } = compare(before, after);
  const plate = (/** @type {string | undefined} */ seat) =>
    seat ? root.querySelector(`[data-plate="${seat}"]`)?.getBoundingClientRect() : undefined;
  const timing = { duration: FLIGHT_MS, easing: EASING };
  const animations = shifted.map(([was, card]) =>
    card.element.animate({ translate: [offset(card.box, was.box), "0 0"] }, timing),
  );

  arrived.forEach((card, index) => {
    const seen = take(left, ({ id }) => id === card.id);
    const hiddenAt = seen ? undefined : lost.shift();
    const from = seen?.box ?? plate(card.place.from) ?? hiddenAt;
    const start = from
      ? { translate: offset(card.box, from), scale: seen ? from.width / card.box.width : 0.6 }
      : { translate: "0 -2rem", opacity: 0 };
    const delay = Math.min(index, MAX_STAGGERED) * STAGGER_MS;
    const keyframes = [start, { translate: "0 0" }];
    animations.push(card.element.animate(keyframes, { ...timing, delay, fill: "backwards" }));
  });

  for (const card of left) {
    const to = plate(card.place.to) ?? gained.shift();
    const end = { translate: to ? offset(card.box, to) : "0 0", scale: 0.5, opacity: 0 };
    const keyframes = [{ opacity: 1 }, { opacity: 1, offset: 0.6 }, end];
    animations.push(animateAway(ghostOf(card.element, card.box, root), keyframes, timing));
  }

  const size = root.querySelector(".lay-card")?.getBoundingClientRect();
  lost.slice(0, size ? Math.min(gained.length, MAX_FLYING_BACKS) : 0).forEach((from, index) => {
    const box = new DOMRect(from.left, from.top, size?.width, size?.height);
    const end = { translate: offset(box, gained[index]), scale: 0.4 };
    const flight = { ...timing, delay: index * STAGGER_MS };
    animations.push(animateAway(ghostOf(cardElement(null), box, root), [{}, end], flight));
  });
  return animations;
}

/**
 * Which cards moved within their place, came and went. `lost` and `gained` have a place's box for
 * each hidden card that it has fewer or more.
 * @param {Map<string, Place>} before
 * @param {Map<string, Place>} after
 */
function compare(before, after) {
  /** @type {{shifted: [Card, Card][], arrived: Card[], left: Card[], lost: DOMRect[], gained: DOMRect[]}} */
  const changes = { shifted: [], arrived: [], left: [], lost: [], gained: [] };
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const [was, is] = [before.get(name), after.get(name)];
    const left = [...(was?.cards ?? [])];
    const arrived = [];
    for (const card of is?.cards ?? []) {
      const same = take(left, ({ id }) => id === card.id);
      if (!same) arrived.push(card);
      else if (offset(card.box, same.box) !== "0px 0px") changes.shifted.push([same, card]);
    }
    let change = (is?.hidden ?? 0) - (was?.hidden ?? 0);
    // A card that is only covered or uncovered, as in a pile, has not gone anywhere.
    while (change > 0 && left.shift()) change -= 1;
    while (change < 0 && arrived.shift()) change += 1;
    changes.arrived.push(...arrived);
    changes.left.push(...left);
    const boxes = Array(Math.min(Math.abs(change), MAX_STAGGERED)).fill((is ?? was)?.box);
    (change > 0 ? changes.gained : changes.lost).push(...boxes);
  }
  return changes;
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} test
 * @returns {Item | undefined} The first that passes, which is taken out of the list.
 */
function take(items, test) {
  const index = items.findIndex(test);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}

/**
 * @param {Element} element
 * @param {string} selector
 */
function within(element, selector) {
  return /** @type {HTMLElement[]} */ ([...element.querySelectorAll(selector)]);
}
