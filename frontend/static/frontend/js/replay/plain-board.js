/** Stands in for a board that is not installed, and shows views and events as they were stored. */

import { h } from "/static/games/engine/board/dom.js";

/**
 * @param {HTMLElement} root
 * @param {import("/static/games/engine/board/contract.js").Host} host
 * @returns {import("/static/games/engine/board/contract.js").Board}
 */
export function mount(root, host) {
  const view = h("pre", { class: "plain-view" });
  const badges = host.players.map((_, seat) => host.badge(seat));
  root.replaceChildren(h("div", { class: "card" }, h("div", { class: "actions" }, badges), view));
  return {
    draw: (frame) => {
      view.textContent = fields(frame.view).join("\n");
    },
    animate: async () => {},
    describe: ({ kind, seat, ...rest }) =>
      [host.players[seat]?.name, kind, ...fields(rest)].filter(Boolean).join(" · "),
  };
}

/** @param {object} stored */
function fields(stored) {
  return Object.entries(stored).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
}
