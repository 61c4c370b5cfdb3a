/** How to play. */

import { h } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { cardFace } from "./card/card.js";

export function help() {
  const steps = [
    gettext(
      "The side whose units add up to more power wins the round and takes a point. A tie gives both a point.",
    ),
    gettext("Two points win the match. If both players get there together, it is a draw."),
    gettext(
      "On your turn, play one card or pass. A unit goes into a row that its card allows; a special card acts once.",
    ),
    gettext(
      "Once you pass, you play no more that round. It ends when both players have passed. You also pass if your hand is empty or your time runs out.",
    ),
    gettext(
      "Your hand must last the match: you draw only two cards for round 2 and one for round 3. Giving up a round to save cards often wins the match.",
    ),
    gettext(
      "You may swap three cards before round 1, and one before each later round. The last round's winner starts, or else a coin decides.",
    ),
    gettext(
      "Frost, fog or rain that you put on an enemy row strikes it as each of your turns starts. Your weather and timers go on after you pass.",
    ),
    gettext(
      "After a round, weather ends and every unit is destroyed. What their deathwishes spawn, such as a Stone Golem's Rubble, stays for the next round.",
    ),
  ];
  /** @type {[import("./card/types.js").Card, string][]} */
  const legend = [
    [{ name: "Frost Rider" }, gettext("Power is at the top. At 0 a unit dies.")],
    [{ name: "Brood Mother", armour: 2 }, gettext("Armour soaks up damage.")],
    [{ name: "Stone Golem", shield: true }, gettext("A shield stops one hit.")],
    [
      { name: "Marsh Devourer", timer: 2 },
      gettext("A timer counts its side's turns until it acts."),
    ],
  ];
  const notes = [
    gettext(
      "Pick a card, then a place that lights up. Pick it again to put it back. Point at any card, or hold it, to read it.",
    ),
    gettext(
      "On a touch screen, tapping a unit reads it, and asks before anything is played there.",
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
