/**
 * A card to draw. Without `power` it shows its printed power.
 * @typedef {object} Card
 * @property {string} name The English name.
 * @property {number | null} [power]
 * @property {number | null} [armour]
 * @property {boolean | null} [shield]
 * @property {number | null} [timer]
 */

/**
 * What is printed on a card.
 * @typedef {object} Facts
 * @property {string} title The translated name.
 * @property {string} tier "leader", "gold", "silver", "bronze" or "token".
 * @property {boolean} token
 * @property {number | null} power Null for a special card.
 * @property {string[]} rows
 * @property {string} text Translated.
 * @property {string[]} keywords The terms that its English text uses.
 * @property {string[]} creates The English names of the cards that it makes.
 * @property {string | null} picture A file in art/.
 */

export {};
