/** Icons and avatars, as the template tags of the same names draw them. */

import { h, svg } from "/static/games/engine/board/dom.js";

const SPRITE = new URL("../img/icons.svg", import.meta.url);
const SEAT_COLOURS = 8;

/** @param {string} name A symbol of icons.svg. */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": true },
    svg("use", { href: `${SPRITE}#${name}` }),
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
  return h(
    "button",
    { type: "button", class: "icon-button", "aria-label": label, title: label, onclick },
    icon(name),
  );
}

/**
 * @param {import("/static/games/engine/board/contract.js").Player} player
 * @param {number} seat
 */
export function avatar(player, seat) {
  return h(
    "span",
    { class: `avatar seat-${seat % SEAT_COLOURS}`, "aria-hidden": true },
    player.bot || player.bot_account ? icon("bot") : [...player.name][0]?.toUpperCase(),
  );
}
