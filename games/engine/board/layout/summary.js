/** What a layout adds to the result: its line for the ending, and the final score. */

import { h } from "../dom.js";
import { gettext } from "../i18n.js";
import { scoreText } from "./counts.js";
import { own, read } from "./values.js";

/**
 * @param {import("./types.js").Layout} layout
 * @param {import("../contract.js").Frame} frame
 * @param {import("./types.js").Table} table
 */
export function summary(layout, frame, table) {
  const scores = finalScores(layout, frame, table);
  const ending = frame.outcome && own(layout.endings, frame.outcome.reason);
  if (!ending) return scores;
  const line = h("p", { class: "lay-ending" }, table.words.fill(ending, frame.view));
  return h("div", {}, line, scores);
}

/**
 * A game with scores by team is summed up by team.
 * @param {import("./types.js").Layout} layout
 * @param {import("../contract.js").Frame} frame
 * @param {import("./types.js").Table} table
 */
function finalScores({ parts }, { view, outcome }, { words, players }) {
  const scores = parts.filter(({ type, field }) => type === "scores" && read(view, field));
  const byTeam = scores.some((spec) => spec.by_team);
  const columns = scores.filter((spec) => Boolean(spec.by_team) === byTeam);
  if (!outcome || columns.length === 0) return undefined;
  const headings = [
    byTeam ? gettext("Team") : gettext("Player"),
    ...columns.map(({ label }) => words.say(label) || gettext("Score")),
  ];
  const rows = players
    .sides(byTeam)
    .sort((one, other) => outcome.ranks[one.seat] - outcome.ranks[other.seat])
    .map(({ index, name }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, h("bdi", {}, name)),
        columns.map((spec) => h("td", {}, scoreText(spec, view, index, words))),
      ),
    );
  const head = h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)));
  return h("table", { class: "lay-summary" }, h("thead", {}, head), h("tbody", {}, rows));
}
