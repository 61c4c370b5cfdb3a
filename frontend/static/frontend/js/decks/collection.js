/** Every card that a deck may have, with the filters and the buttons that add and remove it. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import {
  cardDetails,
  cardFace,
  cardName,
  createdBy,
} from "/static/games/skirmish/board/card/card.js";
import { CARDS } from "/static/games/skirmish/board/card/facts.js";
import { kindName, rowNames } from "/static/games/skirmish/board/card/words.js";
import { byId } from "./page.js";

const TIERS = ["leader", "gold", "silver", "bronze"];

/** The English names, in the order shown. */
export const NAMES = TIERS.flatMap((tier) =>
  Object.keys(CARDS).filter((name) => !CARDS[name].token && CARDS[name].tier === tier),
);

/**
 * @param {import("./draft.js").Limits} limits
 * @param {(name: string, by: number) => void} change
 * @returns {(cards: import("./draft.js").Cards) => void} Shows a deck's counts.
 */
export function mountCollection(limits, change) {
  const filters = byId("filters", HTMLFormElement);
  const tiles = NAMES.map((name) => tile(name, limits.copies[CARDS[name].tier], change));
  /** @type {import("./draft.js").Cards} */
  let chosen = {};

  function filter() {
    const wanted = new FormData(filters);
    for (const { name, element } of tiles) element.hidden = !matches(name, wanted, chosen);
    const count = tiles.filter(({ element }) => !element.hidden).length;
    const found = byId("found", HTMLElement);
    found.classList.toggle("visually-hidden", count > 0);
    found.textContent = count
      ? ngettext("%(count)s card found.", "%(count)s cards found.", count)
      : gettext("No card matches. Try fewer words, or another filter.");
  }

  byId("collection", HTMLElement).append(...tiles.map(({ element }) => element));
  filters.addEventListener("input", filter);
  filters.addEventListener("submit", (event) => event.preventDefault());
  return (cards) => {
    chosen = cards;
    for (const { name, show } of tiles) show(cards[name] ?? 0);
    // A card that was just removed stays in view, so that it keeps the focus and can be put back.
    if (!document.activeElement?.closest("#collection")) filter();
  };
}

/**
 * @param {string} name
 * @param {FormData} wanted
 * @param {import("./draft.js").Cards} chosen
 */
function matches(name, wanted, chosen) {
  const facts = CARDS[name];
  const kinds = facts.power === null ? ["", "special"] : ["", "unit", ...facts.rows];
  if (chosen[name]) kinds.push("chosen");
  const created = createdBy(name).map(cardName);
  const said = folded([name, facts.title, facts.text, kindName(facts), ...created].join(" "));
  const words = folded(String(wanted.get("words"))).split(/\s+/);
  return (
    ["", facts.tier].includes(String(wanted.get("tier"))) &&
    kinds.includes(String(wanted.get("kind"))) &&
    words.every((word) => said.includes(word))
  );
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {string} name
 * @param {number} most
 * @param {(name: string, by: number) => void} change
 */
function tile(name, most, change) {
  const facts = CARDS[name];
  const values = { name: facts.title };
  /** @type {(label: string, sign: string, by: number) => HTMLElement} */
  const stepper = (label, sign, by) => {
    const button = h("button", { class: "button", "aria-label": label }, sign);
    // A disabled button would drop the keyboard's focus on reaching the limit.
    button.addEventListener("click", () => {
      if (button.getAttribute("aria-disabled") !== "true") change(name, by);
    });
    return button;
  };
  const remove = stepper(gettext("Remove %(name)s", values), "−", -1);
  const add = stepper(gettext("Add %(name)s", values), "+", 1);
  const count = h("b");
  const created = createdBy(name);
  const about = { "aria-label": gettext("About %(name)s", values), onclick: () => explain(name) };
  const element = h(
    "li",
    {},
    h("button", { class: "deck-face", ...about }, cardFace({ name })),
    h(
      "div",
      {},
      h("h2", {}, facts.title),
      h(
        "small",
        { class: "muted" },
        [kindName(facts), rowNames(facts)].filter(Boolean).join(" · "),
      ),
      h("p", {}, facts.text),
      created.length > 0 &&
        h(
          "button",
          { class: "deck-created", onclick: () => explain(name) },
          gettext("Creates: %(cards)s", { cards: created.map(cardName).join(" · ") }),
        ),
    ),
    h("div", { class: "deck-stepper" }, remove, count, add),
  );
  /** @param {number} copies */
  const show = (copies) => {
    count.textContent = `${copies} / ${most}`;
    element.toggleAttribute("data-chosen", copies > 0);
    element.toggleAttribute("data-over", copies > most);
    remove.setAttribute("aria-disabled", String(copies === 0));
    add.setAttribute("aria-disabled", String(copies >= most));
  };
  return { name, element, show };
}

/** @param {string} name */
function explain(name) {
  byId("details", HTMLElement).replaceChildren(cardDetails({ name }));
  byId("details-dialog", HTMLDialogElement).showModal();
}
