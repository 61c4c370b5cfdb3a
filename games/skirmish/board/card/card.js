/** Draws a card, for the table and the deck editor alike. Needs card.css. */

import { h } from "../../../engine/board/dom.js";
import { gettext } from "../../../engine/board/i18n.js";
import { CARDS } from "./facts.js";
import { keywords, kindName, rowNames, stateWords } from "./words.js";

/**
 * @typedef {import("./types.js").Card} Card
 * @typedef {import("./types.js").Facts} Facts
 */

const ruler = h("canvas").getContext("2d");
const family = getComputedStyle(document.documentElement).getPropertyValue("--font-display");
if (ruler) ruler.font = `700 100px ${family || "Georgia, serif"}`;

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
 * @param {string} name
 * @returns {string[]} The names of the cards that it creates, and of those that they create.
 */
export function createdBy(name) {
  return (cardFacts(name)?.creates ?? []).flatMap((made) => [made, ...createdBy(made)]);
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
 * A large face beside the card's text, the cards that it creates, and the meaning of their words.
 * @param {Card} card
 * @returns {HTMLElement}
 */
export function cardDetails(card) {
  const facts = cardFacts(card.name);
  const state = stateWords(card, facts).join(", ");
  const kind = facts && [kindName(facts), rowNames(facts)].filter(Boolean).join(" · ");
  const created = createdBy(card.name);
  const shown = facts ? [facts, ...created.map((name) => CARDS[name])] : [];
  const terms = keywords(card, shown).map(({ term, meaning }) =>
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
    created.length > 0 &&
      h(
        "ul",
        { class: "skc-details-created", "aria-label": gettext("Cards that it creates") },
        created.map(createdCard),
      ),
    terms.length > 0 && h("dl", { class: "skc-details-terms" }, terms),
  );
}

/** @param {string} name */
function createdCard(name) {
  const facts = CARDS[name];
  const heading = [facts.title, ...stateWords({ name }, facts)].join(", ");
  return h(
    "li",
    {},
    h("span", { "aria-hidden": true }, cardFace({ name })),
    h("p", {}, h("b", {}, heading), " ", facts.text),
  );
}

/**
 * The width in ems of a name's longest word, by which card.css sizes the name to fit unbroken.
 * @param {string} title
 */
function longestWord(title) {
  if (!ruler) return 1;
  return Math.max(...title.split(/[ -]/).map((word) => ruler.measureText(word).width)) / 100;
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
  const caption = h("span", { class: "skc-name", style: `--word: ${longestWord(title)}` }, title);
  return h("span", { class: "skc-frame" }, h("span", { class: "skc-window" }, picture, caption));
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
