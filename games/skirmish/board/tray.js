/** Piles laid over the rows, to browse or to choose from. */

import { h } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { showCards } from "./line.js";

/**
 * @param {import("../../engine/board/contract.js").Player[]} players
 * @param {() => void} close
 */
export function tray(players, close) {
  const shelves = [0, 1, 2].map(() => ({
    heading: h("h3"),
    line: h("div", { class: "sk-line", role: "group" }),
  }));
  const closer = h("button", { class: "button", onclick: close }, gettext("Close"));
  const parts = shelves.flatMap(({ heading, line }) => [heading, line]);
  const element = h("div", { class: "sk-tray", hidden: true }, closer, parts);

  /**
   * @param {import("./types.js").View} view
   * @param {number | null} browsing The seat whose piles the viewer has opened.
   * @param {import("./types.js").Move[]} moves Choices among both graveyards.
   * @param {import("./types.js").Move} [proposed] The one of them that waits to be confirmed.
   */
  function show(view, browsing, moves, proposed) {
    /** @typedef {[string, import("./types.js").Card[]]} Pile */
    /** @type {(seat: number) => Pile} */
    const graveyard = (seat) => {
      const cards = view.sides[seat].graveyard;
      const values = { name: players[seat]?.name ?? "", count: cards.length };
      return [gettext("%(name)s’s graveyard (%(count)s)", values), cards];
    };
    /** @type {Pile[]} */
    let piles = moves.length ? [graveyard(0), graveyard(1)] : [];
    if (browsing !== null) {
      const { banished, leader } = view.sides[browsing];
      piles = [
        graveyard(browsing),
        [gettext("Banished (%(count)s)", { count: banished.length }), banished],
        [gettext("Leader"), [{ id: -1, name: leader.name }]],
      ];
    }
    element.hidden = piles.length === 0;
    closer.hidden = browsing === null;
    shelves.forEach(({ heading, line }, index) => {
      const [title, cards] = piles[index] ?? ["", []];
      heading.textContent = title;
      heading.hidden = !title;
      line.ariaLabel = title;
      line.hidden = cards.length === 0;
      showCards(line, cards, {
        lit: (card) => moves.some((move) => move.target === card.id),
        aimed: proposed?.target,
      });
    });
  }

  return { element, closer, show };
}
