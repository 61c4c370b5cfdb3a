/** Draws any JSON view as labelled values, lists and tables, up to a size that stays readable. */

import { h } from "../dom.js";
import { gettext } from "../i18n.js";
import { isPlain, isRecord, label, phrase, playerIn } from "./words.js";

const MAX_VALUES = 1500;
const MAX_ITEMS = 100;
const MAX_COLUMNS = 32;
const MAX_DEPTH = 4;
const MAX_FIGURE_LENGTH = 24;
const BY_SEAT = /^(scores?|points|wins|totals?|lives|hands)$|_by_seat$/;

export class Drawing {
  /** @type {Map<string, string>} The text at each place, for the next drawing to compare with. */
  texts = new Map();
  #left = MAX_VALUES;
  #players;
  #before;

  /**
   * @param {unknown} view
   * @param {import("../contract.js").Player[]} players
   * @param {Map<string, string>} before Values that differ from these are marked.
   */
  constructor(view, players, before) {
    this.#players = players;
    this.#before = before;
    this.element = this.#value(view, "", 0);
  }

  /**
   * @param {unknown} value
   * @param {string} place
   * @param {number} depth
   * @returns {HTMLElement}
   */
  #value(value, place, depth) {
    this.#left -= 1;
    if (isPlain(value) || depth >= MAX_DEPTH) return this.#text("span", value, place);
    if (isRecord(value)) return this.#fields(value, place, depth);
    const items = /** @type {unknown[]} */ (value);
    if (items.length === 0) return h("span", { class: "any-none" }, gettext("None"));
    if (items.every((row) => Array.isArray(row) && row.every(isPlain))) {
      return this.#grid(/** @type {unknown[][]} */ (items), place);
    }
    if (items.every((row) => isRecord(row) && Object.values(row).every(isPlain))) {
      return this.#records(/** @type {Record<string, unknown>[]} */ (items), place);
    }
    const drawn = this.#some(items, "li", (item, index) =>
      h("li", {}, this.#value(item, `${place}/${index}`, depth + 1)),
    );
    return h("ol", { class: items.every(isPlain) ? "any-tokens" : "any-list" }, drawn);
  }

  /**
   * @param {Record<string, unknown>} record
   * @param {string} place
   * @param {number} depth
   */
  #fields(record, place, depth) {
    const fields = this.#some(Object.entries(record), "div", ([name, value], index) => {
      const shown = playerIn(name, value, this.#players) ?? value;
      const isFigure = isPlain(shown) && String(shown).length <= MAX_FIGURE_LENGTH;
      const here = `${place}/${index}`;
      const drawn =
        BY_SEAT.test(name) && Array.isArray(value) && value.length === this.#players.length
          ? this.#bySeat(value, here, depth)
          : this.#value(shown, here, depth + 1);
      const attributes = { class: isFigure ? "any-figure" : "any-section" };
      return h("div", attributes, h("dt", {}, label(name)), h("dd", {}, drawn));
    });
    return h("dl", { class: "any-fields" }, fields);
  }

  /**
   * @param {unknown[]} values
   * @param {string} place
   * @param {number} depth
   */
  #bySeat(values, place, depth) {
    const fields = values.map((value, seat) =>
      h(
        "div",
        { class: `${isPlain(value) ? "any-figure" : "any-section"} any-own seat-${seat % 8}` },
        h("dt", {}, h("bdi", {}, this.#players[seat].name)),
        h("dd", {}, this.#value(value, `${place}/${seat}`, depth + 1)),
      ),
    );
    return h("dl", { class: "any-fields" }, fields);
  }

  /**
   * @param {unknown[][]} rows
   * @param {string} place
   */
  #grid(rows, place) {
    const drawn = this.#some(rows, "tr", (row, y) => {
      const cell = (/** @type {unknown} */ value, /** @type {number} */ x) =>
        this.#text("td", value ?? "", `${place}/${y}/${x}`);
      return h("tr", {}, this.#some(row, "td", cell, MAX_COLUMNS));
    });
    return scrolling(h("table", { class: "any-grid" }, h("tbody", {}, drawn)));
  }

  /**
   * @param {Record<string, unknown>[]} records
   * @param {string} place
   */
  #records(records, place) {
    const names = [...new Set(records.flatMap(Object.keys))];
    const heading = (/** @type {string} */ name) => h("th", { scope: "col" }, label(name));
    const head = h("thead", {}, h("tr", {}, this.#some(names, "th", heading, MAX_COLUMNS)));
    const rows = this.#some(records, "tr", (record, y) => {
      const cell = (/** @type {string} */ name, /** @type {number} */ x) => {
        const value = playerIn(name, record[name], this.#players) ?? record[name];
        return this.#text("td", value, `${place}/${y}/${x}`);
      };
      return h("tr", {}, this.#some(names, "td", cell, MAX_COLUMNS));
    });
    return scrolling(h("table", { class: "any-records" }, head, h("tbody", {}, rows)));
  }

  /**
   * Draws as many items as there is room for, and says how many are left out.
   * @template Item
   * @param {Item[]} items
   * @param {"li" | "div" | "tr" | "td" | "th"} tag
   * @param {(item: Item, index: number) => HTMLElement} draw
   */
  #some(items, tag, draw, most = MAX_ITEMS) {
    const drawn = [];
    for (const item of items.slice(0, most)) {
      if (this.#left-- <= 0) break;
      drawn.push(draw(item, drawn.length));
    }
    const count = items.length - drawn.length;
    if (count === 0) return drawn;
    const more = gettext("%(count)s more", { count });
    return [...drawn, h(tag, { class: "any-none" }, tag === "tr" ? h("td", {}, more) : more)];
  }

  /**
   * @param {"span" | "td"} tag
   * @param {unknown} value
   * @param {string} place
   */
  #text(tag, value, place) {
    const text = phrase(value, this.#players);
    const changed = this.#before.size > 0 && this.#before.get(place) !== text;
    this.texts.set(place, text);
    return h(tag, { class: changed && "any-changed", dir: "auto" }, text);
  }
}

/** @param {HTMLElement} table */
function scrolling(table) {
  return h("div", { class: "any-scroll", tabindex: 0 }, table);
}
