/** `<parlour-rules>` shows a game's help on its page. It holds the board's setting as JSON. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { loadBoard } from "../table/load-board.js";
import { Stage } from "../table/stage.js";

/**
 * A board gives its help only once it is mounted, so one is mounted outside the page.
 * @param {string} setting What `help_setting` in `frontend/boards.py` returns.
 */
async function helpOf(setting) {
  const { folder, layout, seats, teams, options } = JSON.parse(setting);
  const players = Array.from({ length: seats }, () => ({ name: "", bot: null }));
  const idle = { play() {}, drawn() {}, isOpen: () => false, hurried: () => true };
  const module = await loadBoard(folder, layout);
  const { board } = new Stage(module, { seat: null, players, teams, options }, idle);
  return board.help?.() ?? h("p", {}, gettext("This game comes without instructions."));
}

class Rules extends HTMLElement {
  async connectedCallback() {
    const setting = this.querySelector("script")?.textContent;
    if (!setting) return;
    try {
      this.replaceChildren(await helpOf(setting));
    } catch (error) {
      this.replaceChildren(h("p", {}, gettext("The rules did not load. Reload the page.")));
      reportError(error);
    }
  }
}

customElements.define("parlour-rules", Rules);
