/** Opens a game's help from the lobby, for a button with `data-rules`. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { api } from "../api.js";
import { openDialog } from "../table/dialogs.js";
import { loadBoard } from "../table/load-board.js";
import { Stage } from "../table/stage.js";

/** @param {HTMLElement} button */
async function openRules(button) {
  const { folder, layoutOf, title, seats, options } = JSON.parse(button.dataset.rules ?? "");
  const layout = layoutOf && (await api(`games/${layoutOf}/`)).layout;
  // A board gives its help only once it is mounted, so one is mounted outside the page.
  const players = Array.from({ length: seats }, () => ({ name: "", bot: null }));
  const idle = { play() {}, drawn() {}, isOpen: () => false, hurried: () => true };
  const { board } = new Stage(
    await loadBoard(folder, layout),
    { seat: null, players, options },
    idle,
  );
  if (document.querySelector("dialog[open]")) return;
  const help = board.help?.() ?? h("p", {}, gettext("This game comes without instructions."));
  openDialog(document.body, title, help);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-rules]");
  if (button instanceof HTMLElement) void openRules(button);
});
