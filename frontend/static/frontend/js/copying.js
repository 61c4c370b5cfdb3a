/**
 * Copy buttons. They use `execCommand`, because pages on plain HTTP have no `navigator.clipboard`.
 */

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

/**
 * Makes the `[data-copy]` button copy the `[data-link]` or `[data-command]` field, and say so in
 * `[data-copied]`.
 * @param {ParentNode} root
 */
export function enableCopying(root) {
  const field = root.querySelector("[data-link], [data-command]");
  const note = root.querySelector("[data-copied]");
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) || !note) return;
  const isLink = "link" in field.dataset;
  const [copied, selected] = isLink
    ? [gettext("Link copied."), gettext("The link is selected. Copy it from there.")]
    : [gettext("Command copied."), gettext("The command is selected. Copy it from there.")];
  if (isLink) field.addEventListener("focus", () => field.select());
  root.querySelector("[data-copy]")?.addEventListener("click", async () => {
    note.textContent = (await copy(field)) ? copied : selected;
  });
}
