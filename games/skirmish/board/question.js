/** What the viewer is being asked, or else what they are waiting for. */

import { gettext, ngettext } from "../../engine/board/i18n.js";
import { cardFacts, cardName } from "./card/card.js";
import { sideTotal } from "./steps.js";
import { rowName, rowTitle } from "./words.js";

/**
 * @typedef {import("./types.js").Card} Card
 * @typedef {import("./types.js").Move} Move
 * @typedef {import("./types.js").View} View
 * @typedef {{title: string, detail: string, card?: Card}} Question
 */

/**
 * @param {string} title
 * @param {Card} card
 * @returns {Question}
 */
function about(title, card) {
  return { title, detail: cardFacts(card.name)?.text ?? "", card };
}

/**
 * @param {Card} card
 * @param {Move[]} moves The ways to use it.
 * @returns {Question}
 */
export function aimQuestion(card, [move]) {
  const values = { card: cardName(card.name) };
  let title = gettext("Play %(card)s?", values);
  if (move.action === "redraw") title = gettext("Swap %(card)s?", values);
  else if ("index" in move) title = gettext("Place %(card)s", values);
  else if ("row" in move) title = gettext("%(card)s: choose a row", values);
  else if ("target" in move) title = gettext("%(card)s: choose a unit", values);
  // The card itself is already visible, so only its text is shown here.
  return { ...about(title, card), card: undefined };
}

/**
 * Asks whether a tap was meant as a move, and meanwhile reads out the unit that was tapped.
 * @param {Card | undefined} card The card that is picked up, unless one in play is asking.
 * @param {NonNullable<import("./choice.js").Choice["proposed"]>} proposed
 * @returns {Question}
 */
export function confirmQuestion(card, { move, unit }) {
  const values = { card: cardName(card?.name ?? ""), unit: cardName(unit?.name ?? "") };
  let title = gettext("Move it here?");
  if (card) title = gettext("Play %(card)s here?", values);
  else if ("target" in move) title = gettext("Choose %(unit)s?", values);
  if (!unit) return { title, detail: "" };
  const text = cardFacts(unit.name)?.text ?? "";
  return { title, detail: gettext("%(unit)s — %(text)s", { ...values, text }) };
}

/**
 * Puts a whole move as a question, for a player who confirms their moves.
 * @param {Move} move
 * @param {View} view
 * @param {import("../../engine/board/contract.js").Host} host
 */
export function moveQuestion(move, view, { seat, players }) {
  if (move.action === "pass") return gettext("Pass this round?");
  if (move.action === "keep") return gettext("Keep this hand?");
  const inSides = view.sides.flatMap(({ rows, graveyard }) => [
    ...Object.values(rows).flatMap(({ units }) => units),
    ...graveyard,
  ]);
  const cards = [...view.hand, ...view.offered, ...inSides];
  const [card, unit] = [move.card, move.target].map((id) => cards.find((each) => each.id === id));
  const values = { card: cardName(card?.name ?? ""), unit: cardName(unit?.name ?? "") };
  if (move.action === "redraw") return gettext("Swap %(card)s?", values);
  const { row: name, side = seat } = move;
  const row = name && (side === seat ? rowName(name) : rowTitle(name, players[side ?? -1]));
  const place = unit ? values.unit : row;
  const question = card ? gettext("Play %(card)s?", values) : gettext("Make this choice?");
  return place ? `${question} → ${place}` : question;
}

/**
 * @param {View} view
 * @param {number} seat
 * @returns {Question}
 */
export function passQuestion(view, seat) {
  const [mine, theirs] = [seat, 1 - seat].map((each) => sideTotal(view.sides[each]));
  const score = { mine, theirs };
  let detail = gettext("You are level at %(mine)s.", score);
  if (mine > theirs) detail = gettext("You lead, %(mine)s to %(theirs)s.", score);
  if (mine < theirs) detail = gettext("You are behind, %(mine)s to %(theirs)s.", score);
  return { title: gettext("Pass this round?"), detail };
}

/**
 * @param {View} view
 * @param {number} seat
 * @returns {Question}
 */
export function promptQuestion(view, seat) {
  if (view.asking) {
    const { kind, card, subject } = view.asking;
    const values = { card: cardName(card.name), unit: cardName(subject?.name ?? "") };
    const title = {
      offer: gettext("%(card)s: pick a card to play", values),
      gap: gettext("Choose where %(unit)s goes", values),
      graveyard: gettext("%(card)s: choose a fallen unit", values),
    }[kind];
    return about(title ?? gettext("%(card)s: choose a unit", values), card);
  }
  if (view.phase === "redraw") {
    const { redraws } = view.sides[seat];
    return {
      title: ngettext("You may swap %(count)s card", "You may swap %(count)s cards", redraws),
      detail: gettext("Pick one to trade for a new card from your deck."),
    };
  }
  const detail = view.sides[1 - seat].passed
    ? gettext("Your opponent has passed. Round %(round)s ends when you do.", { round: view.round })
    : gettext("The higher total wins round %(round)s.", { round: view.round });
  return { title: gettext("Pick a card, or pass"), detail };
}

/**
 * @param {View} view
 * @param {import("../../engine/board/contract.js").Player[]} players
 * @param {import("./types.js").Frame["standstill"]} standstill
 * @returns {Question}
 */
export function waiting(view, players, standstill) {
  const detail = gettext("Round %(round)s", { round: view.round });
  if (view.phase === "over") return { title: gettext("Game over"), detail };
  if (standstill) return { title: standstill, detail };
  if (view.turn === null) return { title: gettext("Cards are being swapped"), detail };
  const values = { name: players[view.turn]?.name ?? "" };
  if (view.asking) return about(gettext("%(name)s is choosing", values), view.asking.card);
  return { title: gettext("%(name)s is playing", values), detail };
}
