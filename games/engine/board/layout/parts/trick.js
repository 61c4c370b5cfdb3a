/** The players around the table, each with the card that they played. The viewer is nearest. */

import { h } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { loadStylesheet } from "../../stylesheets.js";
import { cardElement } from "../card.js";
import { onChange, own, read } from "../values.js";

export { watchCards } from "../flights.js";

loadStylesheet(new URL("trick.css", import.meta.url));

/** How long a full trick lies on the table before the next card can be led. */
const TAKEN_MS = 1100;

/** @type {import("../board.js").Create} */
function trick(spec, { host, words, players }) {
  const seats = host.players.length;
  const clockwise = host.players.map((_, turn) => (turn + (host.seat ?? 0)) % seats);
  const slots = clockwise.map((seat, turn) => {
    const angle = (2 * Math.PI * turn) / seats;
    const style = `--x: ${(-Math.sin(angle)).toFixed(3)}; --y: ${Math.cos(angle).toFixed(3)}`;
    return h("span", {
      class: "lay-slot",
      style,
      "data-place": `trick.${seat}`,
      "data-from": seat,
    });
  });
  const [near, ...others] = clockwise.map((seat) => players.plates[seat]);
  const perSide = seats < 3 ? 0 : Math.max(1, Math.floor(others.length / 3));
  const side = (/** @type {string} */ name, /** @type {HTMLElement[]} */ plates) =>
    h("div", { class: `lay-side ${name}` }, plates);
  const element = h(
    "div",
    { class: "lay-ring", "data-seats": seats },
    side("left", others.slice(0, perSide)),
    side("far", others.slice(perSide, others.length - perSide)),
    side("right", others.slice(others.length - perSide)),
    side("near", [near]),
    h("div", { class: "lay-trick", role: "group", "aria-label": gettext("Trick") }, slots),
  );

  let hasChanged = false;
  const show = onChange((/** @type {[unknown, unknown]} */ [cards, winner]) => {
    for (const [turn, seat] of clockwise.entries()) {
      const [slot, card] = [slots[turn], own(cards, String(seat))];
      const isPlayed = card !== null && card !== undefined && card !== "";
      slot.classList.toggle("taker", isPlayed && seat === winner);
      slot.dataset.to = Number.isInteger(winner) ? String(winner) : "";
      slot.replaceChildren();
      if (!isPlayed) continue;
      const drawn = cardElement(card, words.ownCard(card));
      const values = { name: host.players[seat].name, what: drawn.ariaLabel ?? "" };
      drawn.ariaLabel =
        seat === winner
          ? gettext("%(name)s: %(what)s, which takes the trick", values)
          : gettext("%(name)s: %(what)s", values);
      slot.append(drawn);
    }
  });

  return {
    spec,
    element,
    show(view) {
      hasChanged = show([read(view, spec.field), read(view, spec.winner)]);
    },
    animate() {
      const taker = hasChanged && element.querySelector(".taker");
      const keyframes = { scale: [1, 1, 1.12, 1] };
      return taker ? [taker.animate(keyframes, { duration: TAKEN_MS })] : [];
    },
  };
}

export const parts = { trick };
