/** What the deck pages share. */

/**
 * An element that the template is known to have.
 * @template {HTMLElement} Found
 * @param {string} id
 * @param {new () => Found} type
 * @returns {Found}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no #${id}`);
  return element;
}

/** Makes each button with `data-opens` open the dialog that it names. */
export function enableDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    const dialog = byId(button.getAttribute("data-opens") ?? "", HTMLDialogElement);
    button.addEventListener("click", () => dialog.showModal());
  }
}
