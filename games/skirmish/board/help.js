/** How to play. */

import { h } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { cardFace } from "./card/card.js";

export function help() {
  const steps = [
    gettext("Win two rounds. A round goes to the side whose units add up to more power."),
    gettext(
      "On your turn, play one card or pass. Units stand in one of your three rows; special cards act once.",
    ),
    gettext("Once you pass, you play no more that round. It ends when both players have passed."),
    gettext(
      "Your hand must last the match: you draw only two cards for round 2 and one for round 3. Giving up a round to save cards often wins the match.",
    ),
    gettext("Before each round you may swap a few cards. After it, the rows are cleared."),
    gettext(
      "Frost, fog or rain on one of your rows hurts units there as each of your turns starts.",
    ),
  ];
  /** @type {[import("./card/types.js").Card, string][]} */
  const legend = [
    [{ name: "Frost Rider" }, gettext("Power is at the top. At 0 a unit dies.")],
    [{ name: "Brood Mother", armour: 2 }, gettext("Armour soaks up damage.")],
    [{ name: "Stone Golem", shield: true }, gettext("A shield stops one hit.")],
    [{ name: "Marsh Devourer", timer: 2 }, gettext("A timer counts turns until it acts.")],
  ];
  const notes = [
    gettext(
      "Pick a card, then a place that lights up. Pick it again to put it back. Point at any card, or hold it, to read it.",
    ),
    gettext("Keyboard: arrows move, Enter chooses, Escape cancels or skips effects, P passes."),
  ];
  return h(
    "div",
    { class: "sk-help" },
    h("ol", {}, ...steps.map((step) => h("li", {}, step))),
    h("ul", {}, ...legend.map(([card, text]) => h("li", {}, cardFace(card), text))),
    notes.map((note) => h("p", {}, note)),
  );
}
