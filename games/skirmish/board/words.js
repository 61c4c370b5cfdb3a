/** The board's names for things, and each event as a sentence. */

import { gettext, ngettext } from "../../engine/board/i18n.js";
import { cardName } from "./card/card.js";

/**
 * @typedef {import("../../engine/board/contract.js").GameEvent} GameEvent
 * @typedef {import("../../engine/board/contract.js").Player} Player
 */

/** @param {string} row */
export function rowName(row) {
  return { melee: gettext("Melee"), ranged: gettext("Ranged") }[row] ?? gettext("Siege");
}

/** @param {string} weather */
export function weatherName(weather) {
  return { frost: gettext("Frost"), fog: gettext("Fog") }[weather] ?? gettext("Rain");
}

/**
 * @param {string} row
 * @param {Player | undefined} owner
 */
export function rowTitle(row, owner) {
  const values = { name: owner?.name ?? "" };
  if (row === "melee") return gettext("%(name)s’s melee row", values);
  if (row === "ranged") return gettext("%(name)s’s ranged row", values);
  return gettext("%(name)s’s siege row", values);
}

/**
 * @param {GameEvent} event
 * @param {Player[]} players
 * @returns {string | null}
 */
export function describe(event, players) {
  const values = {
    name: players[event.seat ?? event.side ?? event.winner]?.name ?? "",
    card: event.card ? cardName(event.card.name) : "",
    row: rowTitle(event.row, players[event.side]),
    weather: weatherName(event.weather),
    power: event.card?.power ?? 0,
    amount: event.amount,
    round: event.round,
  };
  switch (event.kind) {
    case "round_start":
      return gettext("Round %(round)s begins.", values);
    case "draw":
      return event.card
        ? gettext("%(name)s draws %(card)s.", values)
        : gettext("%(name)s draws a card.", values);
    case "redraw":
      if (!event.card) return gettext("%(name)s swaps a card.", values);
      return gettext("%(name)s swaps %(old)s for %(card)s.", {
        ...values,
        old: cardName(event.returned.name),
      });
    case "keep":
      return gettext("%(name)s is done swapping.", values);
    case "coin":
      return gettext("%(name)s wins the coin flip and starts.", values);
    case "pass":
      return event.empty_hand
        ? gettext("%(name)s has no cards left and passes.", values)
        : gettext("%(name)s passes.", values);
    case "play":
      if (!event.row) return gettext("%(name)s plays %(card)s.", values);
      if (event.side !== event.seat) return gettext("%(name)s plays %(card)s on %(row)s.", values);
      if (event.row === "melee")
        return gettext("%(name)s plays %(card)s on the melee row.", values);
      return event.row === "ranged"
        ? gettext("%(name)s plays %(card)s on the ranged row.", values)
        : gettext("%(name)s plays %(card)s on the siege row.", values);
    case "spawn":
      return gettext("%(card)s appears on %(row)s.", values);
    case "summon":
      return event.source === "deck"
        ? gettext("%(card)s is summoned from the deck to %(row)s.", values)
        : gettext("%(card)s is summoned from the graveyard to %(row)s.", values);
    case "move":
      return gettext("%(card)s is moved to %(row)s.", values);
    case "damage":
      if (event.blocked) return gettext("%(card)s loses its shield and takes no damage.", values);
      if (!event.absorbed) {
        return gettext("%(card)s takes %(amount)s damage, down to %(power)s.", values);
      }
      return gettext(
        "%(card)s is hit for %(amount)s. Armour absorbs %(absorbed)s, leaving power %(power)s.",
        { ...values, absorbed: event.absorbed },
      );
    case "boost":
      return gettext("%(card)s is boosted by %(amount)s, up to %(power)s.", values);
    case "armour":
      return gettext("%(card)s gains %(amount)s armour.", values);
    case "shield":
      return gettext("%(card)s gains a shield.", values);
    case "timer":
      if (!event.card.timer) return gettext("The timer of %(card)s runs out.", values);
      return ngettext(
        "%(card)s acts in %(count)s turn.",
        "%(card)s acts in %(count)s turns.",
        event.card.timer,
        values,
      );
    case "consume":
      return gettext("%(card)s consumes %(victim)s.", {
        ...values,
        victim: cardName(event.victim.name),
      });
    case "destroy":
      return event.pile === "banished"
        ? gettext("%(name)s’s %(card)s is destroyed and banished.", values)
        : gettext("%(name)s’s %(card)s is destroyed.", values);
    case "rebury":
      return gettext("%(card)s is moved to %(name)s’s graveyard.", values);
    case "weather":
      return event.weather
        ? gettext("%(weather)s settles on %(row)s.", values)
        : gettext("The weather clears on %(row)s.", values);
    case "strike":
      return gettext("%(weather)s strikes %(row)s.", values);
    case "round_over": {
      const score = { ...values, high: Math.max(...event.totals), low: Math.min(...event.totals) };
      return values.name
        ? gettext("%(name)s wins round %(round)s, %(high)s to %(low)s.", score)
        : gettext("Round %(round)s is tied at %(high)s. Both take a point.", score);
    }
    default:
      return null;
  }
}
