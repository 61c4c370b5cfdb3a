/** The deck at a glance: its counts against each limit, its cards, and why it is not legal. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { CARDS } from "/static/games/skirmish/board/card/facts.js";
import { api } from "../api.js";
import { NAMES } from "./collection.js";
import { asText } from "./draft.js";
import { byId } from "./page.js";

const PAUSE_MS = 120;
const RETRY_MS = 5000;
/** @type {Record<string, string>} */
const TIER_NAMES = { leader: gettext("Leader"), gold: gettext("Gold"), silver: gettext("Silver") };

/**
 * @param {import("./draft.js").Limits} limits
 * @param {(isLegal: boolean) => void} judged
 * @returns {(cards: import("./draft.js").Cards) => void}
 */
export function mountSummary(limits, judged) {
  const reasons = byId("reasons", HTMLElement);
  /** @type {string | undefined} */
  let latest;
  let timer = 0;

  /** @param {string} text The server judges it, so that the rules are written once. */
  async function judge(text) {
    const reply = await api("decks/check/", { text }).catch((error) => error);
    if (text !== latest) return;
    if (reply instanceof Error) timer = setTimeout(judge, RETRY_MS, text);
    /** @type {string[]} */
    const lines = reply.legal
      ? [gettext("This deck is legal.")]
      : (reply.errors ?? [reply.message]);
    reasons.toggleAttribute("data-legal", Boolean(reply.legal));
    if (reasons.textContent !== lines.join("")) {
      reasons.replaceChildren(...lines.map((line) => h("li", {}, line)));
    }
    judged(Boolean(reply.legal));
  }

  return (cards) => {
    if (asText(cards) === latest) return;
    latest = asText(cards);
    clearTimeout(timer);
    timer = setTimeout(judge, PAUSE_MS, latest);

    const chosen = NAMES.filter((name) => cards[name]);
    /** @param {string[]} names */
    const total = (names) => names.reduce((sum, name) => sum + cards[name], 0);
    const range = `${limits.fewest}–${limits.most}`;
    byId("counts", HTMLElement).replaceChildren(
      meter(gettext("Cards"), total(chosen), limits.most, range),
      ...Object.entries(limits.tiers).map(([tier, most]) =>
        meter(TIER_NAMES[tier], total(chosen.filter((name) => CARDS[name].tier === tier)), most),
      ),
    );
    byId("contents", HTMLElement).replaceChildren(
      ...chosen.map((name) =>
        h(
          "li",
          { "data-tier": CARDS[name].tier },
          CARDS[name].title,
          h("b", {}, `×${cards[name]}`),
        ),
      ),
    );
  };
}

/**
 * @param {string} label
 * @param {number} count
 * @param {number} most
 * @param {string} limit
 */
function meter(label, count, most, limit = String(most)) {
  return h(
    "div",
    { "data-over": count > most },
    h("dt", {}, label),
    h("dd", {}, h("b", {}, count), ` / ${limit}`),
  );
}
