/** The round score, during the match and after it. */

import { h } from "../../engine/board/dom.js";
import { gettext, ngettext } from "../../engine/board/i18n.js";
import { disc } from "./grid.js";
import { colourName, roundResult } from "./words.js";

/**
 * @typedef {import("../../engine/board/contract.js").Host} Host
 * @typedef {import("./types.js").View} View
 */

/** @param {Host} host */
export function scoreboard(host) {
  const wins = host.players.map(() => h("strong", { class: "c4-wins", role: "img" }));
  const cards = wins.map((count, seat) =>
    h(
      "div",
      { class: "c4-player", "data-seat": seat },
      host.badge(seat),
      h("span", { class: "c4-side" }, disc(seat), colourName(seat), count),
    ),
  );
  const heading = h("strong");
  const marks = h("span", { class: "c4-marks" });
  const rounds = h("div", { class: "c4-rounds" }, heading, marks);
  const element = h("div", { class: "c4-score" }, cards, rounds);

  /**
   * @param {View} view
   * @param {number | null} turn Null while nobody is to move.
   */
  function show(view, turn) {
    wins.forEach((count, seat) => {
      const won = view.wins[seat];
      count.textContent = String(won);
      count.ariaLabel = ngettext("%(count)s round won", "%(count)s rounds won", won);
      cards[seat].setAttribute("aria-current", String(seat === turn));
    });
    const values = { round: view.round, rounds: host.options.rounds };
    heading.textContent = gettext("Round %(round)s of %(rounds)s", values);
    marks.replaceChildren(
      ...Array.from({ length: values.rounds }, (_, index) => mark(index + 1, view.winners[index])),
    );
  }

  /**
   * @param {number} round
   * @param {number | null | undefined} winner Undefined until the round is over.
   */
  function mark(round, winner) {
    if (winner === undefined) return h("span", { class: "c4-mark" });
    const label = roundResult(round, winner, host.players);
    const attributes = { class: "c4-mark", role: "img", "aria-label": label, title: label };
    return h("span", attributes, winner === null ? "=" : disc(winner));
  }

  return { element, show };
}

/**
 * Each round's result, with the score after it.
 * @param {Host} host
 * @param {View} view
 */
export function summary(host, view) {
  const wins = [0, 0];
  const rows = Array.from({ length: Math.min(view.round, host.options.rounds) }, (_, index) => {
    const winner = view.winners[index];
    /** @type {string | Node} */
    let result = winner === null ? gettext("Draw") : gettext("Not finished");
    if (typeof winner === "number") {
      wins[winner] += 1;
      const name = h("bdi", {}, host.players[winner]?.name);
      result = h("span", { class: "c4-side" }, disc(winner), name);
    }
    const round = h("th", { scope: "row" }, index + 1);
    return h("tr", {}, round, h("td", {}, result), h("td", {}, wins.join("–")));
  });
  const headings = [gettext("Round"), gettext("Winner"), gettext("Score")];
  const head = h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)));
  return h("table", { class: "c4-summary" }, h("thead", {}, head), h("tbody", {}, rows));
}
