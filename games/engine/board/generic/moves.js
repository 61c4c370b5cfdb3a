/** Offers any prompt's moves: a few as buttons, more in rows, and very many as two choices. */

import { h } from "../dom.js";
import { gettext } from "../i18n.js";
import { isRecord, label, phrase } from "./words.js";

const MAX_UNGROUPED = 4;
const MAX_BUTTONS = 48;

/**
 * @typedef {import("../contract.js").Host} Host
 * @typedef {{move: unknown, short: string}} Option
 */

/**
 * @param {unknown[]} moves
 * @param {Host} host
 * @returns {HTMLElement[]}
 */
export function offer(moves, host) {
  const groups = grouped(moves, host);
  if (moves.length > MAX_BUTTONS) return [choices(groups, host)];
  return [...groups].map(([heading, options]) =>
    h(
      "div",
      { class: "any-group" },
      heading && h("b", {}, heading),
      options.map(({ move, short }) => {
        const name = heading ? phrase(move, host.players) : null;
        const onclick = () => host.play(move);
        return h("button", { type: "button", class: "button", "aria-label": name, onclick }, short);
      }),
    ),
  );
}

/**
 * Groups moves by their first field, unless every group would then have only one move.
 * @param {unknown[]} moves
 * @param {Host} host
 * @returns {Map<string, Option[]>}
 */
function grouped(moves, { players }) {
  /** @type {Map<string, Option[]>} */
  const groups = new Map();
  /** @param {unknown} move */
  const whole = (move) => (typeof move === "string" ? label(move) : phrase(move, players));
  for (const move of moves) {
    const [first, ...rest] = isRecord(move) ? Object.entries(move) : [];
    let [heading, short] = ["", whole(move)];
    if (rest.length) {
      heading = phrase(Object.fromEntries([first]), players);
      short = phrase(Object.fromEntries(rest), players);
    } else if (first && typeof first[1] === "number") {
      [heading, short] = [label(first[0]), phrase(first[1], players)];
    }
    if (!groups.has(heading)) groups.set(heading, []);
    groups.get(heading)?.push({ move, short });
  }
  if (moves.length > MAX_UNGROUPED && groups.size < moves.length) return groups;
  return new Map([["", moves.map((move) => ({ move, short: whole(move) }))]]);
}

/**
 * @param {Map<string, Option[]>} groups
 * @param {Host} host
 */
function choices(groups, host) {
  const lists = [...groups.values()];
  const first = h(
    "select",
    { class: "input", "aria-label": gettext("Kind of move"), hidden: groups.size === 1 },
    [...groups.keys()].map((heading) => h("option", {}, heading || gettext("Other moves"))),
  );
  const second = h("select", { class: "input", "aria-label": gettext("Move") });
  const options = () => lists[first.selectedIndex];
  first.onchange = () => {
    second.replaceChildren(...options().map(({ short }) => h("option", {}, short)));
  };
  first.dispatchEvent(new Event("change"));
  const onclick = () => host.play(options()[second.selectedIndex].move);
  const play = h("button", { type: "button", class: "button", onclick }, gettext("Play"));
  return h("div", { class: "any-group" }, first, second, play);
}
