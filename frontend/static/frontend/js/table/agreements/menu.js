/** The dialog that lists what a player can propose. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { openDialog } from "../dialogs.js";

const PAUSE_DAYS = [1, 3, 7, 14, 21, 30];
const USUAL_PAUSE_DAYS = 7;

/**
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} text
 * @property {(days?: number) => void} propose
 * @property {boolean} [asksForDays] Whether it is a pause whose length is chosen.
 */

/**
 * @param {HTMLElement} parent
 * @param {Offer[]} offers
 */
export function openMenu(parent, offers) {
  const rows = offers.map(({ label, text, propose, asksForDays }) => {
    const days = asksForDays ? daysChoice() : null;
    const onclick = () => {
      dialog.close();
      propose(days ? Number(days.value) : undefined);
    };
    const button = h("button", { class: "button", onclick }, label);
    return h(
      "li",
      {},
      days && h("label", {}, gettext("Length of the pause"), days),
      button,
      h("small", {}, text),
    );
  });
  const menu = h("ul", { class: "table-offers" }, rows);
  const dialog = openDialog(parent, gettext("Ask the table"), menu);
}

function daysChoice() {
  const options = PAUSE_DAYS.map((days) =>
    h(
      "option",
      { value: days, selected: days === USUAL_PAUSE_DAYS },
      ngettext("%(count)s day", "%(count)s days", days),
    ),
  );
  return h("select", { class: "input" }, options);
}
