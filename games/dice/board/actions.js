/** The Roll and Bank buttons. */

import { h } from "../../engine/board/dom.js";
import { gettext, ngettext } from "../../engine/board/i18n.js";
import { number } from "./words.js";

/**
 * @typedef {import("./types.js").Move} Move
 * @typedef {{moves: Move[], left: number, hot: boolean, stake: number, reaches: boolean}} Choice
 *   The moves that keep the picked dice, the dice to roll next, and what banking would do.
 */

/** @param {(move: Move) => void} play */
export function actions(play) {
  /** @type {Move[]} */
  let offered = [];
  const roll = button("roll", "R", "button");
  const bank = button("bank", "B", "button brass");

  /**
   * @param {Move["then"]} then
   * @param {string} key
   * @param {string} look
   */
  function button(then, key, look) {
    const [label, detail] = [h("span"), h("small")];
    const element = h(
      "button",
      { type: "button", class: look, "data-action": then, "aria-keyshortcuts": key },
      label,
      detail,
      h("kbd", { "aria-hidden": true }, key),
    );
    element.addEventListener("click", () => {
      const move = offered.find((move) => move.then === then);
      if (move) play(move);
    });
    return { element, label, detail };
  }

  /**
   * @param {Choice | null} choice
   * @param {Move} [pending]
   */
  function show(choice, pending) {
    roll.element.toggleAttribute("data-pending", pending?.then === "roll");
    bank.element.toggleAttribute("data-pending", pending?.then === "bank");
    offered = choice?.moves ?? [];
    const mayRoll = offered.some((move) => move.then === "roll");
    roll.element.disabled = !mayRoll;
    bank.element.disabled = !offered.some((move) => move.then === "bank");
    roll.label.textContent = gettext("Roll");
    bank.label.textContent = gettext("Bank");
    roll.detail.textContent = bank.detail.textContent = "";
    if (!choice) return;

    bank.label.textContent = gettext("Bank %(points)s", { points: number(choice.stake) });
    if (choice.reaches) bank.detail.textContent = gettext("Reaches the target!");
    if (mayRoll) {
      roll.label.textContent = ngettext("Roll %(count)s die", "Roll %(count)s dice", choice.left);
    }
    if (choice.hot) {
      roll.detail.textContent = mayRoll ? gettext("Hot dice!") : gettext("No dice are left");
    }
  }

  const element = h("div", { class: "dice-actions" }, roll.element, bank.element);
  return { element, show, roll: roll.element, bank: bank.element };
}
