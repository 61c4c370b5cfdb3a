/** Each player's progress to the target. */

import { h } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { number } from "./words.js";

/**
 * @typedef {import("../../engine/board/contract.js").Host} Host
 * @typedef {import("./types.js").View} View
 */

/** @param {Host} host */
export function standings(host) {
  const target = Number(host.options.target);
  const cards = host.players.map((_, seat) => {
    const score = h("strong", { class: "dice-score" });
    const note = h("span", { class: "dice-note" });
    const bar = h("span", {
      class: "dice-bar",
      role: "progressbar",
      "aria-label": gettext("Points of %(name)s", { name: host.players[seat].name }),
      "aria-valuemax": target,
    });
    const element = h(
      "li",
      { class: "dice-player", "data-seat": seat, style: `--seat: var(--seat-${seat})` },
      host.badge(seat),
      h("span", { class: "dice-progress" }, bar, score, note),
    );
    return { element, score, note, bar };
  });
  const element = h(
    "ol",
    { class: "dice-players", "data-seats": cards.length },
    cards.map((card) => card.element),
  );

  /**
   * @param {View} view
   * @param {number | null} turn Null once the game is over.
   * @param {number} stake What that seat would add by banking.
   */
  function show(view, turn, stake) {
    cards.forEach(({ element, score, note, bar }, seat) => {
      const banked = view.scores[seat];
      const pending = seat === turn ? stake : 0;
      const out = view.out.includes(seat);
      element.setAttribute("aria-current", String(seat === turn));
      element.classList.toggle("out", out);
      score.textContent = number(banked);
      note.textContent = out ? gettext("Out") : pending ? `+${number(pending)}` : "";
      bar.setAttribute("aria-valuenow", String(Math.min(banked, target)));
      bar.setAttribute("aria-valuetext", `${number(banked)} / ${number(target)}`);
      bar.style.setProperty("--banked", `${Math.min(100, (100 * banked) / target)}%`);
      bar.style.setProperty("--pending", `${Math.min(100, (100 * (banked + pending)) / target)}%`);
    });
  }

  return { element, show };
}

/**
 * The final totals, best first.
 * @param {Host} host
 * @param {import("./types.js").Frame} frame
 */
export function summary(host, { view, outcome }) {
  const ranks = outcome?.ranks ?? [];
  const seats = [...host.players.keys()].sort((a, b) => ranks[a] - ranks[b]);
  const headings = [gettext("Place"), gettext("Player"), gettext("Points")];
  const rows = seats.map((seat) =>
    h(
      "tr",
      {},
      h("td", {}, ranks[seat]),
      h(
        "th",
        { scope: "row" },
        host.players[seat].name,
        view.out.includes(seat) && h("span", { class: "dice-note" }, " · ", gettext("Out")),
      ),
      h("td", {}, number(view.scores[seat])),
    ),
  );
  const head = h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)));
  const table = h("table", { class: "dice-table" }, h("thead", {}, head), h("tbody", {}, rows));
  return h("div", { class: "dice-board dice-summary" }, table);
}
