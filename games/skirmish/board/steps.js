/** Moves a view on by one event, so that a frame can be shown step by step. */

/**
 * @typedef {import("./types.js").Card} Card
 * @typedef {import("./types.js").Side} Side
 * @typedef {import("./types.js").View} View
 */

/** @param {import("./types.js").Row} row */
export function rowTotal(row) {
  return row.units.reduce((sum, unit) => sum + (unit.power ?? 0), 0);
}

/** @param {Side} side */
export function sideTotal(side) {
  return Object.values(side.rows).reduce((sum, row) => sum + rowTotal(row), 0);
}

/**
 * @param {View} before
 * @param {import("../../engine/board/contract.js").GameEvent} event
 * @returns {View}
 */
export function after(before, event) {
  const view = { ...structuredClone(before), asking: null, offered: [] };
  const { card } = event;
  const actor = view.sides[event.seat];
  const side = view.sides[event.side];
  const row = side?.rows[/** @type {import("./types.js").RowName} */ (event.row)];
  const pile = event.pile === "banished" ? "banished" : "graveyard";
  switch (event.kind) {
    case "round_start":
      for (const each of view.sides) each.passed = false;
      return { ...view, round: event.round, turn: null };
    case "round_over":
      for (const [seat, each] of view.sides.entries()) each.points = event.points[seat];
      return { ...view, turn: null };
    case "turn":
      return { ...view, turn: event.seat, phase: "play" };
    case "draw":
      actor.hand_size += 1;
      actor.deck_size -= 1;
      if (card) view.hand.push(card);
      break;
    case "redraw":
      view.hand = view.hand.map((held) => (held.id === event.returned?.id ? card : held));
      break;
    case "pass":
      actor.passed = true;
      break;
    case "play":
    case "spawn":
    case "summon":
    case "move":
      if (event.source === "hand") actor.hand_size -= 1;
      if (event.source === "deck") (actor ?? side).deck_size -= 1;
      lift(view, card);
      if (event.pile) actor[pile].push(card);
      else row.units.splice(event.index, 0, card);
      break;
    case "destroy":
    case "rebury":
      lift(view, card);
      side[pile].push(card);
      break;
    case "weather":
      row.weather = event.weather;
      break;
    default: {
      const place = card && find(view, card);
      place?.cards.splice(place.index, 1, card);
    }
  }
  return view;
}

/**
 * @param {View} view
 * @param {Card} card
 */
function find(view, card) {
  const places = view.sides.flatMap((side) => [
    side.graveyard,
    ...Object.values(side.rows).map((row) => row.units),
  ]);
  return [view.hand, ...places]
    .map((cards) => ({ cards, index: cards.findIndex(({ id }) => id === card.id) }))
    .find(({ index }) => index >= 0);
}

/**
 * @param {View} view
 * @param {Card} card
 */
function lift(view, card) {
  const place = find(view, card);
  place?.cards.splice(place.index, 1);
}
