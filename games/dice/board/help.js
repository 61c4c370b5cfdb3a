/** How to play, with the scoring table. */

import { h } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { smallDice } from "./die.js";
import { number } from "./words.js";

/** @param {Record<string, any>} options */
export function help(options) {
  const target = number(options.target);
  const steps = [
    gettext("Keep at least one die from each roll. Every die that you keep must score."),
    gettext("Then bank the turn's points, or roll the other dice for more."),
    gettext("If a roll has nothing that scores, you bust and lose the turn's points."),
    options.hot_dice
      ? gettext("Once you have kept every die, you may roll them all again.")
      : gettext("Once you have kept every die, you must bank."),
    options.last_round
      ? gettext(
          "When someone banks a total of %(target)s, the others get one more turn. The highest total wins, and equal totals tie.",
          { target },
        )
      : gettext("The first to bank a total of %(target)s wins.", { target }),
    gettext("If your time runs out, the dice that score most are kept and the turn is banked."),
  ];
  const keys = [
    ["1–6", gettext("Pick a die with that face")],
    ["A", gettext("Pick the dice that score most")],
    ["R", gettext("Roll")],
    ["B", gettext("Bank")],
  ];
  return h(
    "div",
    { class: "dice-board dice-help" },
    singlesAndStraights(),
    alike(),
    h("p", {}, gettext("Dice from different rolls never combine. Pairs are not a combination.")),
    h(
      "p",
      {},
      gettext(
        "Six or more alike count as the best split into combinations: six 2s are three alike twice, for 40.",
      ),
    ),
    h("ol", {}, ...steps.map((step) => h("li", {}, step))),
    h("ul", { class: "dice-keys" }, ...keys.map(([k, does]) => h("li", {}, h("kbd", {}, k), does))),
  );
}

function singlesAndStraights() {
  /** @type {[string, number[], number][]} */
  const combinations = [
    [gettext("Single 1"), [1], 10],
    [gettext("Single 5"), [5], 5],
    [gettext("Low straight"), [1, 2, 3, 4, 5], 100],
    [gettext("High straight"), [2, 3, 4, 5, 6], 200],
  ];
  const rows = combinations.map(([name, faces, points]) =>
    h("tr", {}, heading("row", name), h("td", {}, smallDice(faces)), h("td", {}, points)),
  );
  return h("table", { class: "dice-table dice-singles" }, h("tbody", {}, rows));
}

function alike() {
  /** @type {[string, number[]][]} */
  const sets = [
    [gettext("Three alike"), [100, 20, 30, 40, 50, 60]],
    [gettext("Four alike"), [200, 40, 60, 80, 100, 120]],
    [gettext("Five alike"), [350, 80, 120, 160, 200, 240]],
  ];
  const faces = [1, 2, 3, 4, 5, 6].map((face) => heading("col", smallDice([face])));
  const rows = sets.map(([name, byFace]) =>
    h("tr", {}, heading("row", name), ...byFace.map((points) => h("td", {}, points))),
  );
  return h(
    "table",
    { class: "dice-table dice-alike" },
    h("thead", {}, h("tr", {}, h("td"), faces)),
    h("tbody", {}, rows),
  );
}

/**
 * @param {"row" | "col"} scope
 * @param {string | Node} content
 */
function heading(scope, content) {
  return h("th", { scope }, content);
}
