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
  deathwish: [gettext("Deathwish"), gettext("Happens when the unit is destroyed.")],
  doomed: [gettext("Doomed"), gettext("Is banished instead of going to the graveyard.")],
  disloyal: [gettext("Disloyal"), gettext("Is played on the enemy's side, and counts for them.")],
  consume: [gettext("Consume"), gettext("Destroy a unit and gain its power.")],
  boost: [gettext("Boost"), gettext("Add to a unit's power.")],
  pierce: [gettext("Pierce"), gettext("Damage that ignores shield and armour.")],
  spawn: [gettext("Spawn"), gettext("Put a new token on a row.")],
  summon: [gettext("Summon"), gettext("Put a card on a row without its deploy.")],
  armour: [gettext("Armour"), gettext("Absorbs damage point for point, and is used up.")],
  shield: [gettext("Shield"), gettext("Cancels one whole hit, and is lost.")],
  timer: [gettext("Timer"), gettext("The turns until this unit acts again.")],
  frost: [gettext("Frost"), gettext("Each turn, 2 damage to the lowest unit in the row.")],
  fog: [gettext("Fog"), gettext("Each turn, 2 damage to the highest unit in the row.")],
  rain: [gettext("Rain"), gettext("Each turn, 1 damage each to two random units in the row.")],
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
 * The terms that the card's text or its present state calls for.
 * @param {Card} card
 * @param {Facts | undefined} facts
 */
export function keywords(card, facts) {
  const state = /** @type {const} */ (["armour", "shield", "timer"]).filter((key) => card[key]);
  const used = new Set([...(facts?.keywords ?? []), ...state]);
  return Object.entries(GLOSSARY)
    .filter(([key]) => used.has(key))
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
