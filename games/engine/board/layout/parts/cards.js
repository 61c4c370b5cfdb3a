/** The parts made of cards: a hand, cards on the table, other players' backs, and a pile. */

import { h, setText } from "../../dom.js";
import { gettext, ngettext } from "../../i18n.js";
import { loadStylesheet } from "../../stylesheets.js";
import { cardElement } from "../card.js";
import { pressKey } from "../steps.js";
import { listOf, onChange, own, read } from "../values.js";
import { row } from "./row.js";

export { watchCards } from "../flights.js";

loadStylesheet(new URL("cards.css", import.meta.url));

const MAX_FANNED = 5;
/** So many of a pile's cards are drawn, so that one lies under the next as it lands. */
const PILE_DEPTH = 2;

/** @typedef {import("../board.js").Create} Create */

/** @param {number} count */
const cardCount = (count) => ngettext("%(count)s card", "%(count)s cards", count);

/** @param {unknown} value A number of cards, or the cards. */
const countOf = (value) => (Number.isSafeInteger(value) ? Number(value) : listOf(value).length);

/** @param {import("../words.js").Words} words */
const draggableCard = (words) => (/** @type {unknown} */ card) => {
  const element = cardElement(card, words.ownCard(card));
  element.dataset.draggable = "";
  return element;
};

/** @type {Create} */
function hand(spec, table) {
  const look = { name: "lay-hand", title: gettext("Your hand"), draw: draggableCard(table.words) };
  return { ...row(spec, table, look), area: "hand" };
}

/** @type {Create} */
function cards(spec, table) {
  const title = gettext("Cards on the table");
  return row(spec, table, { name: "lay-cards", title, draw: draggableCard(table.words) });
}

/** @type {Create} */
function backs(spec, { host, players }) {
  const fans = host.players.flatMap((_, seat) => {
    if (seat === host.seat) return [];
    const fan = h("span", { class: "lay-backs", role: "img", "data-place": `backs.${seat}` });
    players.holdings(seat).append(fan);
    const show = onChange((/** @type {number} */ count) => {
      const length = Math.max(0, Math.min(count, MAX_FANNED));
      fan.replaceChildren(...Array.from({ length }, () => h("i")), h("b", {}, count));
      fan.ariaLabel = cardCount(count);
      fan.dataset.hidden = String(count);
    });
    return [{ seat, fan, show }];
  });
  return {
    spec,
    show(view) {
      const counts = read(view, spec.field);
      for (const { seat, fan, show } of fans) {
        fan.hidden = counts === null;
        show(countOf(own(counts, String(seat))));
      }
    },
  };
}

/** @type {Create} */
function pile(spec, { words, host }) {
  const label = words.say(spec.label);
  const key = spec.move && host.seat !== null ? pressKey(spec.move) : undefined;
  const stack = key
    ? h("button", { "data-key": key, "data-name": label || gettext("Pile") })
    : h("span", { role: "img" });
  stack.className = "lay-stack";
  stack.dataset.place = `pile.${spec.field}`;
  const caption = h("b", { class: "lay-label", "aria-hidden": true });
  const element = h("div", { class: "lay-pile" }, stack, caption);
  const show = onChange((value) => {
    const count = countOf(value);
    const faces = typeof value === "number" ? [] : listOf(value).slice(-PILE_DEPTH);
    const drawn = (faces.length || count <= 0 ? faces : [null]).map((card) =>
      cardElement(card, words.ownCard(card)),
    );
    // A single card is the top of a pile whose size the view does not give.
    const isCounted = typeof value === "number" || Array.isArray(value);
    const top = faces.length > 0 && drawn.at(-1)?.ariaLabel;
    stack.replaceChildren(...drawn);
    stack.ariaLabel = [label, top, isCounted && cardCount(count)].filter(Boolean).join(", ");
    stack.dataset.hidden = String(count - faces.length);
    stack.classList.toggle("deep", count > 1);
    setText(caption, [label, isCounted && String(count)].filter(Boolean).join(" · "));
    element.hidden = value === null;
  });
  return {
    spec,
    element,
    show: (view) => void show(read(view, spec.field)),
    keyOf: () => (element.hidden ? undefined : key),
  };
}

export const parts = { hand, cards, card_backs: backs, pile };
