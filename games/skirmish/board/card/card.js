/** Draws a card, for the table and the deck editor alike. Needs card.css. */

import { h } from "../../../engine/board/dom.js";
import { CARDS } from "./facts.js";
import { keywords, kindName, rowNames, stateWords } from "./words.js";

/**
 * @typedef {import("./types.js").Card} Card
 * @typedef {import("./types.js").Facts} Facts
 */

/**
 * Names are untrusted, and "constructor" is no card.
 * @param {string} name
 * @returns {Facts | undefined}
 */
export function cardFacts(name) {
  return Object.hasOwn(CARDS, name) ? CARDS[name] : undefined;
}

/**
 * @param {string} name The English name.
 * @returns {string} The name in the reader's language.
 */
export function cardName(name) {
  return cardFacts(name)?.title ?? name;
}

/**
 * @param {Card} card
 * @returns {string} All that the face shows, in words.
 */
export function cardLabel(card) {
  const facts = cardFacts(card.name);
  const kind = facts ? [kindName(facts)] : [];
  return [cardName(card.name), ...kind, ...stateWords(card, facts)].join(", ");
}

/**
 * A face as wide as its container. Put it in a button to make it interactive.
 * @param {Card} card
 * @returns {HTMLElement}
 */
export function cardFace(card) {
  const element = h("span", { class: "skc", role: "img" });
  updateFace(element, card);
  return element;
}

/**
 * @param {HTMLElement} element From `cardFace`.
 * @param {Card} card
 */
export function updateFace(element, card) {
  const facts = cardFacts(card.name);
  // The picture stays in place while only the numbers change, so that it does not blink.
  if (element.dataset.name !== card.name) {
    element.dataset.name = card.name;
    element.dataset.tier = facts?.tier ?? "token";
    element.dataset.kind = facts?.power === null ? "special" : "unit";
    element.replaceChildren(frame(card.name, facts), h("span", { class: "skc-marks" }));
  }
  element.setAttribute("aria-label", cardLabel(card));
  element.toggleAttribute("data-shielded", Boolean(card.shield));
  element.querySelector(".skc-marks")?.replaceChildren(...marks(card, facts));
}

/**
 * A large face beside the card's text and the meaning of the words in it.
 * @param {Card} card
 * @returns {HTMLElement}
 */
export function cardDetails(card) {
  const facts = cardFacts(card.name);
  const state = stateWords(card, facts).join(", ");
  const kind = facts && [kindName(facts), rowNames(facts)].filter(Boolean).join(" · ");
  const terms = keywords(card, facts).map(({ term, meaning }) =>
    h("div", {}, h("dt", {}, term), " ", h("dd", {}, meaning)),
  );
  return h(
    "div",
    { class: "skc-details" },
    h("div", { class: "skc-details-face", "aria-hidden": true }, cardFace(card)),
    h(
      "div",
      { class: "skc-details-words" },
      h("p", { class: "skc-details-name" }, cardName(card.name)),
      kind && h("p", { class: "skc-details-kind" }, kind),
      state && h("p", { class: "skc-details-state" }, state),
      facts?.text && h("p", {}, facts.text),
    ),
    terms.length > 0 && h("dl", { class: "skc-details-terms" }, terms),
  );
}

/**
 * @param {string} name
 * @param {Facts | undefined} facts
 */
function frame(name, facts) {
  const title = cardName(name);
  const picture = facts?.picture
    ? h("img", {
        class: "skc-picture",
        src: new URL(`art/${facts.picture}`, import.meta.url).href,
        alt: "",
        draggable: "false",
      })
    : h("span", { class: "skc-initial" }, [...title][0]);
  return h(
    "span",
    { class: "skc-frame" },
    h("span", { class: "skc-window" }, picture, h("span", { class: "skc-name" }, title)),
  );
}

/**
 * @param {Card} card
 * @param {Facts | undefined} facts
 * @returns {HTMLElement[]}
 */
function marks(card, facts) {
  const printed = facts?.power;
  const power = printed === null ? null : (card.power ?? printed);
  const shown = [];
  if (typeof power === "number") {
    const usual = printed ?? power;
    const change = power === usual ? null : power > usual ? "up" : "down";
    shown.push(h("span", { class: "skc-power", "data-change": change }, power));
  }
  if (card.armour) shown.push(h("span", { class: "skc-armour" }, card.armour));
  if (card.shield) shown.push(h("span", { class: "skc-shield" }));
  if (card.timer) shown.push(h("span", { class: "skc-timer" }, card.timer));
  return shown;
}
