/** A score sheet, with a column for each seat or team. A row may be a move. */

import { h } from "../../dom.js";
import { isRecord, label } from "../../generic/words.js";
import { gettext } from "../../i18n.js";
import { loadStylesheet } from "../../stylesheets.js";
import { keyFor } from "../steps.js";
import { listOf, onChange, own, read, short } from "../values.js";

loadStylesheet(new URL("score-sheet.css", import.meta.url));

const MAX_ROWS = 100;
const MAX_LENGTH = 12;

/** @type {import("../board.js").Create} */
function sheet(spec, { words, players, host }) {
  const sides = players.sides(Boolean(spec.by_team));
  const title = words.say(spec.label) || gettext("Score sheet");
  const [body, foot] = [h("tbody", { "data-group": true }), h("tfoot")];
  const names = sides.map(({ name, seat }) =>
    h("th", { scope: "col", class: `seat-${seat % 8}` }, h("bdi", {}, name)),
  );
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, title), names));
  const element = h(
    "div",
    { class: "lay-sheet", role: "group", "aria-label": title, tabindex: 0 },
    h("table", {}, head, body, spec.total !== false && foot),
  );
  element.style.setProperty("--sides", String(sides.length));
  /** @type {Set<string>} */
  const keys = new Set();

  /**
   * @param {Node | string} heading
   * @param {(index: number) => unknown} valueFor
   */
  function line(heading, valueFor) {
    const cells = sides.map(({ index }) => h("td", {}, short(valueFor(index), MAX_LENGTH)));
    return h("tr", {}, h("th", { scope: "row" }, heading), cells);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  function heading(name, text) {
    if (!spec.move || host.seat === null) return text;
    keys.add(keyFor(spec.move, name));
    return h("button", { "data-key": keyFor(spec.move, name), "data-name": text }, text);
  }

  const show = onChange((value) => {
    const isNamed = isRecord(value);
    const named = isNamed ? Object.keys({ ...spec.rows, ...value }) : Object.keys(listOf(value));
    const rows = named.slice(-MAX_ROWS);
    const cell = (/** @type {string} */ name, /** @type {number} */ index) =>
      own(own(value, name), String(index));
    keys.clear();
    body.replaceChildren(
      ...rows.map((name) => {
        const text =
          words.say(own(spec.rows, name)) || (isNamed ? label(name) : `${Number(name) + 1}`);
        return line(heading(name, text), (index) => cell(name, index));
      }),
    );
    const total = (/** @type {number} */ index) =>
      named.reduce((sum, name) => sum + (Number(cell(name, index)) || 0), 0);
    foot.replaceChildren(line(gettext("Total"), total));
    element.hidden = rows.length === 0;
    element.classList.toggle("rounds", !isNamed);
    if (!isNamed) element.scrollTop = element.scrollHeight;
  });

  return {
    spec,
    element,
    // A sheet that is only read goes below the hand, so that it does not push the hand away.
    area: spec.move ? undefined : "below",
    show: (view) => void show(read(view, spec.field)),
    keyOf: (value) => (keys.has(keyFor(spec.move, value)) ? keyFor(spec.move, value) : undefined),
  };
}

export const parts = { score_sheet: sheet };
