/** The words around a card: its kind, its rows, its state and its keywords. */

import { gettext } from "../../../engine/board/i18n.js";

/**
 * @typedef {import("./types.js").Card} Card
 * @typedef {import("./types.js").Facts} Facts
 */

/** @type {Record<string, [unit: string, special: string]>} */
const KINDS = {
  leader: [gettext("Leader"), gettext("Leader")],
  gold: [gettext("Gold unit"), gettext("Gold special")],
  silver: [gettext("Silver unit"), gettext("Silver special")],
  bronze: [gettext("Bronze unit"), gettext("Bronze special")],
  token: [gettext("Token unit"), gettext("Token special")],
};

/** @type {Record<string, string>} */
const ROWS = {
  melee: gettext("Melee row"),
  ranged: gettext("Ranged row"),
  siege: gettext("Siege row"),
};

/** @type {Record<string, [term: string, meaning: string]>} */
const GLOSSARY = {
  deploy: [gettext("Deploy"), gettext("Happens when the card is played.")],
  deathwish: [
    gettext("Deathwish"),
    gettext("Happens when the unit is destroyed, also between rounds."),
  ],
  doomed: [gettext("Doomed"), gettext("Is banished instead of going to the graveyard.")],
  disloyal: [gettext("Disloyal"), gettext("Is played on the enemy's side, and counts for them.")],
  consume: [gettext("Consume"), gettext("Destroy a unit and gain its power.")],
  boost: [gettext("Boost"), gettext("Add to a unit's power.")],
  pierce: [gettext("Pierce"), gettext("Damage that ignores shield and armour.")],
  spawn: [gettext("Spawn"), gettext("Put a new token on a row.")],
  summon: [gettext("Summon"), gettext("Put a card on a row without its deploy.")],
  armour: [gettext("Armour"), gettext("Absorbs damage point for point, and is used up.")],
  shield: [gettext("Shield"), gettext("Cancels one whole hit, and is lost.")],
  timer: [gettext("Timer"), gettext("The turns of its side until this unit acts again.")],
  frost: [
    gettext("Frost"),
    gettext(
      "2 damage to the lowest unit in the row, as each turn of the player who put it there starts.",
    ),
  ],
  fog: [
    gettext("Fog"),
    gettext(
      "2 damage to the highest unit in the row, as each turn of the player who put it there starts.",
    ),
  ],
  rain: [
    gettext("Rain"),
    gettext(
      "1 damage each to two random units in the row, as each turn of the player who put it there starts.",
    ),
  ],
};

/** @param {Facts} facts */
export function kindName(facts) {
  return KINDS[facts.tier][facts.power === null ? 1 : 0];
}

/** @param {Facts} facts */
export function rowNames(facts) {
  if (facts.power === null) return "";
  if (facts.rows.length === Object.keys(ROWS).length) return gettext("Any row");
  return facts.rows.map((row) => ROWS[row]).join(", ");
}

/**
 * @param {Card} card
 * @param {Facts | undefined} facts
 * @returns {string[]}
 */
export function stateWords(card, facts) {
  if (facts?.power === null) return [];
  const power = card.power ?? facts?.power;
  const words = [];
  if (power !== undefined) words.push(powerWords(power, facts?.power ?? power));
  if (card.armour) words.push(gettext("armour %(armour)s", { armour: card.armour }));
  if (card.shield) words.push(gettext("shielded"));
  if (card.timer) words.push(gettext("timer %(timer)s", { timer: card.timer }));
  return words;
}

/**
 * The terms that a card's present state calls for, and those in the texts that are shown with it.
 * @param {Card} card
 * @param {Facts[]} shown The card's own facts, and those of the cards that it creates.
 */
export function keywords(card, shown) {
  const state = /** @type {const} */ (["armour", "shield", "timer"]).filter((key) => card[key]);
  const used = new Set([...shown.flatMap((facts) => facts.keywords), ...state]);
  // The text of the card Frost already says what frost does.
  const explained = shown.map((facts) => facts.title);
  return Object.entries(GLOSSARY)
    .filter(([key, [term]]) => used.has(key) && !explained.includes(term))
    .map(([, [term, meaning]]) => ({ term, meaning }));
}

/**
 * @param {number} power
 * @param {number} printed
 */
function powerWords(power, printed) {
  const values = { power, printed };
  if (power > printed) return gettext("power %(power)s (up from %(printed)s)", values);
  if (power < printed) return gettext("power %(power)s (down from %(printed)s)", values);
  return gettext("power %(power)s", values);
}
