/** The table's modal dialogs. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { iconButton } from "../drawings.js";

/**
 * @param {HTMLElement} parent
 * @param {string} title
 * @param {Node[]} content
 */
export function openDialog(parent, title, ...content) {
  const close = iconButton("close", gettext("Close"), () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: "dialog",
      "aria-label": title,
      onclose: () => dialog.remove(),
      // The card fills the dialog, so only the backdrop makes the dialog itself the target.
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    h("div", { class: "card" }, h("header", {}, h("h2", {}, title), close), content),
  );
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {HTMLElement} parent
 * @param {boolean} begun
 * @param {() => void} resign
 */
export function confirmResignation(parent, begun, resign) {
  const confirm = () => {
    dialog.close();
    resign();
  };
  const stay = () => dialog.close();
  const warning = begun
    ? gettext("You will be out of this game, and that cannot be undone.")
    : gettext("Play has not begun, so the game will be called off for everyone.");
  const dialog = openDialog(
    parent,
    gettext("Resign this game?"),
    h("p", {}, warning),
    h(
      "div",
      { class: "actions" },
      h("button", { class: "button danger", onclick: confirm }, gettext("Yes, resign")),
      h("button", { class: "button", autofocus: true, onclick: stay }, gettext("Keep playing")),
    ),
  );
}
