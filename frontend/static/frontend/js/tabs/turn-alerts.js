/** Cards that tell the player when a table in the background is waiting for their answer. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";

const cards = h("div", { "aria-live": "polite" });
document.querySelector(".tray")?.append(cards);
let drawn = "[]";

/** @param {{url: string, question: string}[]} tables Those without a question get no card. */
export function showTurnAlerts(tables) {
  const calls = tables
    .filter(({ question }) => question)
    .map(({ url, question }) => [url, question]);
  // Drawing them afresh would take the focus from a link.
  if (JSON.stringify(calls) === drawn) return;
  drawn = JSON.stringify(calls);
  cards.replaceChildren(
    ...calls.map(([url, question]) =>
      h(
        "div",
        { class: "tray-card calling" },
        h("p", {}, h("b", {}, question)),
        h("a", { class: "button primary", href: url }, gettext("Go to the table")),
      ),
    ),
  );
}
