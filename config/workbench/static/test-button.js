/** Copies the game so far as a test, and shows what was copied. */

import { copy } from "/static/frontend/js/copying.js";
import { icon } from "/static/frontend/js/drawings.js";
import { openDialog } from "/static/frontend/js/table/dialogs.js";
import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { lostMessage } from "./server.js";

export function testButton() {
  const label = h("span", {}, gettext("Copy as a test"));
  return h("button", { class: "button bench-copy", onclick: open }, icon("copy"), label);
}

async function open() {
  const title = gettext("The game so far, as a test");
  const note = h("p", { role: "status" });
  const dialog = openDialog(document.body, title, note);
  dialog.classList.add("bench-test");
  try {
    const response = await fetch("/test.py");
    if (!response.ok) return note.append((await response.json()).message);
    const attributes = { class: "input", readonly: true, wrap: "off", "aria-label": title };
    const source = h("textarea", attributes, await response.text());
    note.after(source);
    source.focus();
    const isCopied = await copy(source);
    if (isCopied) source.setSelectionRange(0, 0);
    source.scrollTo(0, 0);
    note.textContent = isCopied
      ? gettext("Copied. Paste it into a file such as test_game.py, and run pytest.")
      : gettext("The test is selected. Copy it from there.");
  } catch {
    note.textContent = lostMessage();
  }
}
