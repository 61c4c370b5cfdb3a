/** Each side's standing, during the match and after it. */

import { h } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { cardName } from "./card/card.js";
import { sideTotal } from "./steps.js";

/**
 * @typedef {import("../../engine/board/contract.js").Host} Host
 * @typedef {import("./types.js").View} View
 */

/**
 * @param {Host} host
 * @param {number} seat
 * @param {() => void} browse Opens this side's piles.
 */
export function standing(host, seat, browse) {
  const total = h("strong", { class: "sk-total", role: "img" });
  const gems = [h("i"), h("i")];
  const points = h("span", { class: "sk-points", role: "img" }, gems);
  const passed = h("strong", { class: "sk-passed" }, gettext("Passed"));
  const [hand, deck] = [h("span"), h("span")];
  const graveyard = h("button", { onclick: browse });
  const leader = h("button", { class: "sk-leader", onclick: browse });
  const element = h(
    "div",
    { class: `sk-side seat-${seat}`, role: "group", "aria-label": host.players[seat]?.name },
    host.badge(seat),
    total,
    h("span", { class: "sk-marks" }, passed, points),
    h("span", { class: "sk-counts" }, hand, deck, graveyard, leader),
  );

  /**
   * @param {View} view
   * @param {number | null} turn
   */
  function show(view, turn) {
    const side = view.sides[seat];
    const power = sideTotal(side);
    element.ariaCurrent = String(turn === seat);
    total.textContent = String(power);
    total.ariaLabel = gettext("Total power %(power)s", { power });
    total.classList.toggle("sk-ahead", power > sideTotal(view.sides[1 - seat]));
    for (const [index, gem] of gems.entries()) gem.classList.toggle("sk-won", index < side.points);
    points.title = gettext("Points: %(count)s of 2", { count: side.points });
    points.ariaLabel = points.title;
    passed.hidden = !side.passed;
    hand.textContent = gettext("Hand %(count)s", { count: side.hand_size });
    deck.textContent = gettext("Deck %(count)s", { count: side.deck_size });
    graveyard.textContent = gettext("Graveyard %(count)s", { count: side.graveyard.length });
    const card = cardName(side.leader.name);
    leader.textContent = card;
    leader.classList.toggle("sk-spent", side.leader.played);
    leader.title = side.leader.played
      ? gettext("Leader: %(card)s, already played", { card })
      : gettext("Leader: %(card)s, still in hand", { card });
    leader.ariaLabel = leader.title;
  }

  return { element, show };
}

/**
 * Each round's totals.
 * @param {Host} host
 * @param {View} view
 */
export function summary(host, view) {
  const rows = view.results.map(({ totals, winner }, index) => {
    const cells = totals.map((total, seat) =>
      winner === 1 - seat
        ? h("td", {}, total)
        : h("td", {}, h("strong", {}, total, " ", wonMark())),
    );
    return h("tr", {}, h("th", { scope: "row" }, index + 1), cells);
  });
  if (rows.length < view.round) {
    const unfinished = h("td", { colspan: 2 }, gettext("Not finished"));
    rows.push(h("tr", {}, h("th", { scope: "row" }, view.round), unfinished));
  }
  const headings = [gettext("Round"), ...host.players.map(({ name }) => name)];
  const head = h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)));
  return h("table", { class: "sk-summary" }, h("thead", {}, head), h("tbody", {}, rows));
}

function wonMark() {
  return h("span", { role: "img", "aria-label": gettext("takes a point") }, "◆");
}
