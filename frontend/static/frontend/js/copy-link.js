/** The invitation's copy button. Plain HTTP has no `navigator.clipboard`, hence the old command. */

import { gettext } from "/static/games/engine/board/i18n.js";

const field = /** @type {HTMLInputElement} */ (document.querySelector("[data-invitation]"));
const note = /** @type {HTMLElement} */ (document.querySelector("[data-copied]"));

async function copy() {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

field.addEventListener("focus", () => field.select());
document.querySelector("[data-copy]")?.addEventListener("click", async () => {
  note.textContent = (await copy())
    ? gettext("Link copied.")
    : gettext("The link is selected. Copy it from there.");
});
