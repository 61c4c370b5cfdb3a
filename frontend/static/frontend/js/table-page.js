/** Mounts the table on a session's page, and gives it the page's title and keyboard. */

import { Table } from "./table/table.js";

const root = /** @type {HTMLElement} */ (document.querySelector("[data-table]"));
const { table: sessionId = "", title = "", csrfToken = "", board = "" } = root.dataset;
const actions = /** @type {HTMLTemplateElement} */ (root.querySelector("template"));
const pageTitle = document.title;

const table = new Table(root, {
  sessionId,
  title,
  csrfToken,
  board: await import(board),
  actions: /** @type {Node} */ (actions.content.firstElementChild),
  isShowing: () => !document.hidden,
  changed: ({ status, needsMe }) => {
    document.title = `${needsMe ? "● " : ""}${status} · ${pageTitle}`;
  },
});

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest("input, textarea, select")) return;
  // These keys belong to a focused control of the page, whatever the board would do with them.
  const presses = event.key === "Enter" || event.key === " ";
  if (presses && target.closest("a, button") && !target.closest(".table-board")) return;
  if (table.key(event)) event.preventDefault();
});
