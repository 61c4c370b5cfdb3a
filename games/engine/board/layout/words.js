/** A layout's texts: translated, with their placeholders filled in. */

import { describe, phrase } from "../generic/words.js";
import { gettext } from "../i18n.js";
import { hasValues, listOf, own, read } from "./values.js";

const PLACEHOLDER = /\{([A-Za-z0-9_.-]+)(?::(\w+))?\}/g;
/** In all of a text's placeholders together. */
const MAX_VALUES = 40;

/**
 * @typedef {import("./types.js").Line} Line
 * @typedef {(value: unknown, format: string) => Node | undefined} Picture
 */

/**
 * @param {unknown} card
 * @returns {{rank: string, suit: string} | null} Null unless it is one of the 52 playing cards.
 */
export function standardCard(card) {
  const [, rank, suit] = /^(10|[2-9TJQKA])([CDHS])$/.exec(String(card)) ?? [];
  return rank ? { rank: rank === "T" ? "10" : rank, suit } : null;
}

/**
 * @param {unknown} card Null for one that is face down.
 * @param {import("./types.js").OwnCard} [defined]
 */
export function cardName(card, defined) {
  if (card === null) return gettext("a card, face down");
  if (defined)
    return `${colourName(defined.colour)} ${defined.text || defined.symbol || ""}`.trim();
  if (card === "JOKER") return gettext("joker");
  const standard = standardCard(card);
  if (!standard) return phrase(card, []);
  const names = { J: gettext("jack"), Q: gettext("queen"), K: gettext("king"), A: gettext("ace") };
  const rank = own(names, standard.rank) ?? standard.rank;
  if (standard.suit === "C") return gettext("%(rank)s of clubs", { rank });
  if (standard.suit === "D") return gettext("%(rank)s of diamonds", { rank });
  if (standard.suit === "H") return gettext("%(rank)s of hearts", { rank });
  return gettext("%(rank)s of spades", { rank });
}

/**
 * @param {string} [colour]
 * @returns {string}
 */
export function colourName(colour = "") {
  const names = {
    black: gettext("black"),
    white: gettext("white"),
    grey: gettext("grey"),
    brown: gettext("brown"),
    red: gettext("red"),
    orange: gettext("orange"),
    yellow: gettext("yellow"),
    green: gettext("green"),
    blue: gettext("blue"),
    purple: gettext("purple"),
  };
  return own(names, colour) ?? "";
}

export class Words {
  /** @type {((cell: unknown) => string | undefined)[]} Each grid adds how it names a cell. */
  cellNamers = [];
  #layout;
  #players;
  #translations;

  /**
   * @param {import("./types.js").Layout} layout
   * @param {import("../contract.js").Player[]} players
   */
  constructor(layout, players) {
    this.#layout = layout;
    this.#players = players;
    this.#translations = own(layout.translations, document.documentElement.lang.toLowerCase());
  }

  /**
   * @param {string | undefined} text
   * @returns {string}
   */
  say(text = "") {
    return own(this.#translations, text) ?? text;
  }

  /** @param {number} team Its name, if the layout gives one. */
  teamName(team) {
    return this.say(this.#layout.teams?.[team]);
  }

  /**
   * @param {unknown} card
   * @returns {import("./types.js").OwnCard | undefined} One of the game's own, translated.
   */
  ownCard(card) {
    const defined = own(this.#layout.cards, String(card));
    return defined && { ...defined, text: this.say(defined.text) };
  }

  /**
   * @param {unknown} value
   * @param {string} [format]
   * @returns {string}
   */
  format(value, format) {
    if (format === "player") return own(this.#players, String(value))?.name ?? "–";
    if (format === "card") return cardName(value, this.ownCard(value));
    const cell =
      format === "cell" ? this.cellNamers.map((name) => name(value)).find(Boolean) : undefined;
    const name = format === "name" ? own(this.#layout.names, String(value)) : undefined;
    return cell ?? (name === undefined ? phrase(value, this.#players) : this.say(name));
  }

  /**
   * @param {string} template
   * @param {unknown} values
   */
  fill(template, values) {
    return this.pieces(template, values).join("");
  }

  /**
   * A text in pieces, where a value may be a picture.
   * @param {string} template
   * @param {unknown} values
   * @param {Picture} [picture]
   * @returns {(string | Node)[]}
   */
  pieces(template, values, picture) {
    // Splitting leaves each text followed by the field and the format of the next placeholder.
    const split = this.say(template).split(PLACEHOLDER);
    let room = MAX_VALUES;
    return split.flatMap((piece, index) => {
      if (index % 3 === 0) return [piece];
      if (index % 3 === 2) return [];
      const format = split[index + 1] ?? (/(^|\.)seat$/.test(piece) ? "player" : "");
      const between = format === "cell" ? "–" : ", ";
      const listed = listOf(read(values, piece), room);
      room -= listed.length;
      return listed.map(
        (value, place) =>
          picture?.(value, format) ?? (place ? between : "") + this.format(value, format),
      );
    });
  }

  /**
   * Whether there is a value for each of a text's placeholders.
   * @param {string} template
   * @param {unknown} values
   */
  canFill(template, values) {
    return [...template.matchAll(PLACEHOLDER)].every(
      ([, field]) => listOf(read(values, field)).length > 0,
    );
  }

  /**
   * @param {import("../contract.js").GameEvent} event
   * @returns {Line | undefined}
   */
  lineFor(event) {
    const given = own(this.#layout.log, event.kind);
    return (given === undefined ? [] : [given].flat())
      .map((line) => (typeof line === "string" ? { text: line } : line))
      .find(({ when }) => hasValues(event, when ?? {}));
  }

  /** @param {import("../contract.js").GameEvent} event */
  describe(event) {
    const line = this.lineFor(event);
    return line ? this.fill(line.text, event) || null : describe(event, this.#players);
  }
}
