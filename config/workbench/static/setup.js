/** The form for a new game: its seats, options, loadouts and seed. */

import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { viewerName } from "./words.js";

/**
 * @typedef {import("./types.js").Game} Game
 * @typedef {import("./types.js").Table} Table
 * @typedef {{element: HTMLElement, read: () => any}} Field
 */

export class Setup {
  #fields = h("div", { class: "bench-fields" });
  #seed = h("input", {
    class: "input bench-seed",
    maxlength: 64,
    autocomplete: "off",
    oninput: () => {
      this.#isFixed.checked = this.#seed.value !== "";
    },
  });
  #isFixed = h("input", { type: "checkbox" });
  #start = h("button", { class: "button primary" }, gettext("New game"));
  #note = h("p", { class: "bench-note", role: "alert" });
  #act;
  /** What the form was last filled from. It is left alone until that changes. */
  #filledFrom = "";
  /** @type {() => object} */
  #read = () => ({});

  element = h(
    "form",
    {
      class: "bench-setup",
      hidden: true,
      "aria-label": gettext("New game"),
      onsubmit: (event) => this.#submit(event),
    },
    this.#fields,
    labelled(gettext("Seed"), this.#seed),
    h("label", { class: "bench-check check" }, this.#isFixed, gettext("Fix the seed")),
    this.#start,
    this.#note,
  );

  /** @param {import("./types.js").Act} act */
  constructor(act) {
    this.#act = act;
  }

  /** @param {import("./types.js").Report} report */
  show({ game, table, isSeedFixed, isLoaded }) {
    if (!game || !table) return;
    this.element.hidden = false;
    this.#start.disabled = !isLoaded;
    const filling = JSON.stringify([
      game.minSeats,
      game.maxSeats,
      game.options,
      game.starters,
      table,
    ]);
    if (filling === this.#filledFrom) return;
    this.#filledFrom = filling;
    this.#seed.value = table.seed;
    this.#isFixed.checked = isSeedFixed;
    const hadFocus = this.#fields.contains(document.activeElement);
    this.#fill(game, table);
    if (hadFocus) this.#start.focus();
  }

  /**
   * @param {Game} game
   * @param {Table} table
   */
  #fill(game, table) {
    const counts = [...Array(game.maxSeats + 1).keys()].slice(game.minSeats);
    const seats = choice(gettext("Seats"), counts, counts.map(String), table.seats);
    const options = Object.entries(game.options).map(([name, schema]) => ({
      name,
      usual: schema.default,
      ...optionField(schema, name in table.options ? table.options[name] : schema.default),
    }));
    const [slugs, titles] = [Object.keys(game.starters), Object.values(game.starters)];
    const starters = [...Array(slugs.length && game.maxSeats).keys()].map((seat) =>
      choice(viewerName(seat), slugs, titles, table.starters[seat]),
    );
    const showStarters = () => {
      for (const [seat, { element }] of starters.entries()) element.hidden = seat >= seats.read();
    };
    seats.element.addEventListener("change", showStarters);
    showStarters();
    this.#fields.replaceChildren(...[seats, ...options, ...starters].map(({ element }) => element));
    this.#read = () => {
      const changed = options.filter(({ read, usual }) => read() !== usual);
      return {
        seats: seats.read(),
        options: Object.fromEntries(changed.map(({ name, read }) => [name, read()])),
        starters: starters.slice(0, seats.read()).map(({ read }) => read()),
      };
    };
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    const seed = this.#isFixed.checked ? this.#seed.value : "";
    const refusal = await this.#act("new_game", { ...this.#read(), seed });
    setText(this.#note, refusal?.message ?? "");
  }
}

/**
 * An option is an enum, a boolean, a number or a text.
 * @param {Record<string, any>} schema
 * @param {any} value
 * @returns {Field}
 */
function optionField(schema, value) {
  if (schema.enum) return choice(schema.title, schema.enum, schema.labels, value);
  const title = schema.description || null;
  if (schema.type === "boolean") {
    const box = h("input", { type: "checkbox", checked: value });
    const element = h("label", { class: "bench-check check", title }, box, schema.title);
    return { element, read: () => box.checked };
  }
  if (schema.type === "string") {
    const text = h("input", { class: "input", title, value, maxlength: schema.maxLength });
    return { element: labelled(schema.title, text), read: () => text.value };
  }
  const number = h("input", {
    class: "input",
    type: "number",
    required: true,
    min: schema.minimum,
    max: schema.maximum,
    step: schema.type === "integer" ? 1 : "any",
    title,
    value,
  });
  return { element: labelled(schema.title, number), read: () => number.valueAsNumber };
}

/**
 * @param {string} label
 * @param {unknown[]} values
 * @param {string[]} labels
 * @param {unknown} chosen
 * @returns {Field}
 */
function choice(label, values, labels, chosen) {
  const select = h(
    "select",
    { class: "input" },
    values.map((value, index) => h("option", { selected: value === chosen }, labels[index])),
  );
  return { element: labelled(label, select), read: () => values[select.selectedIndex] };
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function labelled(label, control) {
  return h("label", { class: "bench-field" }, h("span", {}, label), control);
}
