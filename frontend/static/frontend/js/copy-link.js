/** The invitation's copy button. Plain HTTP has no `navigator.clipboard`, hence the old command. */

import { gettext } from "/static/games/engine/board/i18n.js";

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** @param {HTMLElement} root */
export function enableCopying(root) {
  const field = root.querySelector("[data-invitation]");
  const note = root.querySelector("[data-copied]");
  if (!(field instanceof HTMLInputElement) || !note) return;
  field.addEventListener("focus", () => field.select());
  root.querySelector("[data-copy]")?.addEventListener("click", async () => {
    note.textContent = (await copy(field))
      ? gettext("Link copied.")
      : gettext("The link is selected. Copy it from there.");
  });
}
