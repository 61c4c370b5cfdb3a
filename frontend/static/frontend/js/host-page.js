/** The "Host a server" page. */

import { gettext } from "/static/games/engine/board/i18n.js";
import { copy } from "./copy-link.js";

const command = document.querySelector("[data-command]");
const note = document.querySelector("[data-copied]");

if (command instanceof HTMLTextAreaElement && note) {
  // Otherwise a reload would post the form again, and make a second key.
  history.replaceState(null, "", location.href);
  document.querySelector("[data-copy]")?.addEventListener("click", async () => {
    note.textContent = (await copy(command))
      ? gettext("Command copied.")
      : gettext("The command is selected. Copy it from there.");
  });
}
