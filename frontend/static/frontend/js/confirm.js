/** A dialog that asks for confirmation before something that cannot be undone. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { openDialog } from "./table/dialogs.js";

/**
 * @param {string} question
 * @param {string} detail
 * @param {string} label Of the button that goes ahead.
 * @param {() => void} goAhead
 */
export function confirmAction(question, detail, label, goAhead) {
  // A double click asks once.
  if (document.querySelector("dialog[open] [data-go-ahead]")) return;
  const confirm = () => {
    dialog.close();
    goAhead();
  };
  const back = () => dialog.close();
  const dialog = openDialog(
    document.body,
    question,
    h("p", {}, detail || gettext("This cannot be undone.")),
    h(
      "div",
      { class: "actions" },
      h("button", { class: "button danger", "data-go-ahead": true, onclick: confirm }, label),
      h("button", { class: "button", autofocus: true, onclick: back }, gettext("Go back")),
    ),
  );
}
