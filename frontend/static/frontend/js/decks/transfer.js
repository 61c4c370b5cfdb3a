/** The dialogs that import and export a deck. The server reads and writes the text. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { api } from "../api.js";
import { copy } from "../copying.js";
import { byId } from "./page.js";

/**
 * @param {number} fileBytes The largest file.
 * @param {(deck: import("./draft.js").Draft, fileName: string) => void} imported
 */
export function enableImport(fileBytes, imported) {
  const dialog = byId("import-dialog", HTMLDialogElement);
  const picker = byId("import-file", HTMLInputElement);
  const errors = byId("import-errors", HTMLElement);

  /**
   * @param {Promise<object> | object} source
   * @param {string} fileName
   */
  async function read(source, fileName = "") {
    errors.replaceChildren();
    try {
      const deck = await api("decks/check/", await source);
      if (!deck.text) throw new Error(gettext("This text names no cards."));
      dialog.close();
      imported(deck, fileName);
    } catch (error) {
      const { message, cause } = /** @type {Error} */ (error);
      const lines = cause ? Object.values(cause).flat() : [message];
      errors.replaceChildren(...lines.map((line) => h("p", {}, line)));
      errors.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {File} file */
  async function encoded(file) {
    // Send one byte more than the limit at most. That is enough for the server to refuse a large
    // file.
    const bytes = new Uint8Array(await file.slice(0, fileBytes + 1).arrayBuffer());
    return bytes.length ? { file: btoa(String.fromCharCode(...bytes)) } : { text: "" };
  }

  byId("import-pasted", HTMLElement).addEventListener("click", () =>
    read({ text: byId("import-text", HTMLTextAreaElement).value }),
  );
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await read(encoded(file), file.name.replace(/\.\w+$/, ""));
    // Choosing the same file again, once it is mended, must count as a change.
    picker.value = "";
  });
}

/** @param {() => string} currentText */
export function enableExport(currentText) {
  const field = byId("export-text", HTMLTextAreaElement);
  const note = byId("export-note", HTMLElement);
  let forms = { text: "", one_line: "" };

  function show() {
    field.value = byId("export-older", HTMLInputElement).checked ? forms.one_line : forms.text;
    note.textContent = "";
  }

  byId("export-forms", HTMLElement).addEventListener("change", show);
  byId("open-export", HTMLElement).addEventListener("click", async () => {
    forms = { text: currentText(), one_line: "" };
    show();
    try {
      forms = await api("decks/check/", { text: currentText() });
      show();
    } catch (error) {
      note.textContent = /** @type {Error} */ (error).message;
    }
  });
  byId("export-copy", HTMLElement).addEventListener("click", async () => {
    note.textContent = (await copy(field))
      ? gettext("Deck copied.")
      : gettext("The text is selected. Copy it from there.");
  });
}
