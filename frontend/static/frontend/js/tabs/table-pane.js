/** Mounts a table, with its game's board, in the pane of a session that is under way or over. */

import { loadBoard } from "../table/load-board.js";
import { Table } from "../table/table.js";

/**
 * @param {HTMLElement} root
 * @param {Pick<import("../table/options.js").TableOptions, "isShowing" | "changed">} tab
 */
export async function mountTable(root, tab) {
  const { table: sessionId = "", title = "", board: folder = "" } = root.dataset;
  const { kept, layout, ...setting } = JSON.parse(root.querySelector("script")?.textContent ?? "");
  const { content } = /** @type {HTMLTemplateElement} */ (root.querySelector("template"));
  const [actions, chat, advice] = /** @type {[Element, Element, Element?]} */ ([
    ...content.children,
  ]);
  const board = await loadBoard(folder, layout);
  if (!root.isConnected) return undefined;
  /** @param {string[]} there An external server need not hand in a record or a replay. */
  const showLinks = (there) => {
    for (const link of [root, actions].flatMap((part) => [...part.querySelectorAll("a")])) {
      if (link.dataset.needs) link.hidden = !there.includes(link.dataset.needs);
    }
  };
  showLinks(kept);
  return new Table(root, {
    ...tab,
    ...setting,
    kept: showLinks,
    sessionId,
    title,
    board,
    chat,
    advice,
    isRematch: "rematch" in root.dataset,
    actions: (status) => {
      const offered = /** @type {Element} */ (actions.cloneNode(true));
      for (const action of offered.querySelectorAll("[data-when]")) {
        if (!action.matches(`[data-when~="${status}"]`)) action.remove();
      }
      return offered;
    },
  });
}
