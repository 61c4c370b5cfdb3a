/** One row: its units, total and weather, and the places in it that can be chosen. */

import { h, svg } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { cardName } from "./card/card.js";
import { cardAt, nearestGap, showCards } from "./line.js";
import { rowTotal } from "./steps.js";
import { rowName, rowTitle, weatherName } from "./words.js";

/**
 * @typedef {import("./types.js").Card} Card
 * @typedef {import("./types.js").Move} Move
 */

/** From this many units on, a row may run out of sight, so it says how many it holds. */
const CROWD = 10;
const GLYPHS = {
  melee: "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M8 16l-4 4",
  ranged: "M5 3c10 0 16 6 16 16L5 3M4 20 19 5M15 5h4v4",
  siege: "M6 21V10L4 8V3h4v3h2V3h4v3h2V3h4v5l-2 2v11zM12 21v-5",
  frost: "M12 2v20M3 7l18 10M21 7 3 17M9 4l3 3 3-3M9 20l3-3 3 3",
  fog: "M5 6h15M2 12h16M6 18h16",
  rain: "M12 3c4 5 7 8 7 12a7 6 0 0 1-14 0c0-4 3-7 7-12z",
};

/** @param {keyof typeof GLYPHS} name */
function glyph(name) {
  const attributes = { class: "sk-glyph", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: GLYPHS[name] }));
}

/**
 * @param {import("../../engine/board/contract.js").Host} host
 * @param {number} side
 * @param {import("./types.js").RowName} name
 * @param {(move: Move, onUnits: boolean, unit?: Card) => void} aim Called when a place is pressed.
 */
export function row(host, side, name, aim) {
  const title = rowTitle(name, host.players[side]);
  const total = h("strong");
  const count = h("small");
  const weather = h("span", { class: "sk-weather" });
  const line = h("div", { class: "sk-line", tabindex: -1 });
  const element = h(
    "div",
    { class: "sk-row", role: "group", "data-side": side, "data-row": name, onclick: choose },
    h("div", { class: "sk-row-head", "aria-hidden": true }, total, glyph(name), count),
    h("span", { class: "sk-row-name", "aria-hidden": true }, rowName(name)),
    line,
    weather,
  );
  /** @type {Move[]} Those that aim at this row or a gap in it. */
  let here = [];
  /** @type {Map<string, HTMLElement>} Kept between showings, so that they keep the focus. */
  const places = new Map();

  /** @param {MouseEvent} event */
  function choose(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    // A press by key or screen reader has no position, and counts as the card's right side.
    const beside = event.detail === 0 && cardAt(target)?.button.nextElementSibling;
    const gap = target.closest(".sk-gap") ?? (beside || nearestGap(line, event.clientX));
    const move = here.find(({ index }) => index === undefined || places.get(`${index}`) === gap);
    if (!move) return;
    event.stopPropagation();
    const unit = cardAt(target)?.card;
    // A finger that is meant for a unit easily lands on the thin gap between two.
    const between = target.matches(".sk-card + .sk-gap:not(:last-child)");
    aim(move, Boolean(unit) || between, unit);
  }

  /** @param {HTMLElement | undefined} near */
  function preview(near) {
    for (const place of places.values()) place.classList.toggle("sk-near", place === near);
  }
  element.addEventListener("mousemove", (event) => preview(nearestGap(line, event.clientX)));
  element.addEventListener("mouseleave", () => preview(undefined));

  /**
   * @param {string} key
   * @param {string} kind
   * @param {string} label
   */
  function place(key, kind, label) {
    const button = places.get(key) ?? h("button", { class: `${kind} sk-lit` });
    places.set(key, button);
    button.ariaLabel = label;
    return button;
  }

  /**
   * @param {Card[]} units
   * @param {number} index
   */
  function gapLabel(units, index) {
    const [left, right] = [units[index - 1], units[index]].map((one) => one && cardName(one.name));
    const values = { left, right, row: title };
    if (left && right) return gettext("Between %(left)s and %(right)s on %(row)s", values);
    if (left) return gettext("Right of %(left)s on %(row)s", values);
    if (right) return gettext("Left of %(right)s on %(row)s", values);
    return gettext("On %(row)s, which is empty", values);
  }

  /**
   * @param {import("./types.js").View} view
   * @param {Move[]} aims The moves that the next choice decides between.
   * @param {Move} [proposed] The one of them that waits to be confirmed.
   */
  function show(view, aims, proposed) {
    const state = view.sides[side].rows[name];
    here = aims.filter((move) => move.side === side && move.row === name);
    const power = rowTotal(state);
    const summary = gettext("%(row)s, power %(power)s", { row: title, power });
    const sky = state.weather && weatherName(state.weather);
    element.ariaLabel = sky ? `${summary}, ${sky}` : summary;
    element.dataset.weather = state.weather ?? "";
    element.classList.toggle("sk-open", here.length > 0);
    total.textContent = String(power);
    count.textContent = `↔ ${state.units.length}`;
    count.hidden = state.units.length < CROWD;
    element.classList.toggle("sk-crowded", !count.hidden);
    weather.hidden = !sky;
    weather.replaceChildren(state.weather ? glyph(state.weather) : "", sky ?? "");
    if (!here.length) preview(undefined);
    showCards(line, state.units, {
      lit: (card) => aims.some((move) => move.target === card.id),
      aimed: proposed?.target,
      gap(index) {
        if (here.some((move) => move.index === index)) {
          return place(`${index}`, "sk-gap", gapLabel(state.units, index));
        }
        const whole = index === state.units.length && here.some((move) => !("index" in move));
        return whole ? place("whole", "sk-whole-row", element.ariaLabel ?? title) : null;
      },
    });
    const aimed = proposed && here.includes(proposed) ? `${proposed.index ?? "whole"}` : null;
    for (const [key, button] of places) button.classList.toggle("sk-aimed", key === aimed);
  }

  return { element, show };
}
