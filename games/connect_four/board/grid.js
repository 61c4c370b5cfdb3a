/** The grid and its discs. */

import { h } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { COLUMNS, cellsOf, ROWS } from "./cells.js";
import { describeColumn } from "./words.js";

/** @typedef {import("./types.js").Position} Position */

/** @param {number | null} seat Null leaves it blank. */
export function disc(seat) {
  return h("span", { class: "c4-disc", "data-disc": seat });
}

/**
 * A small picture of a position.
 * @param {Position} position
 */
export function picture(position) {
  const slots = COLUMNS.map((column) => cellsOf(column).map(slot));
  paint(slots.flat(), position);
  const stacks = slots.map((stack) => h("span", { class: "c4-stack" }, stack));
  return h("span", { class: "c4-picture", "aria-hidden": true }, stacks);
}

/**
 * The grid that is played on, where each column is a button.
 * @param {number | null} seat The viewer's.
 * @param {(column: number) => void} choose
 */
export function grid(seat, choose) {
  const slots = COLUMNS.flatMap((column) => cellsOf(column).map(slot));
  const buttons = COLUMNS.map((column) =>
    h(
      "button",
      {
        type: "button",
        class: "c4-column",
        "data-column": column,
        "aria-keyshortcuts": seat === null ? null : column,
        onclick: () => choose(column),
      },
      h("span", { class: "c4-lane" }, h("span", { class: "c4-number" }, column), disc(seat)),
      h("span", { class: "c4-stack" }, slots.slice((column - 1) * ROWS, column * ROWS)),
    ),
  );
  const element = h(
    "div",
    { class: "c4-grid", role: "group", "aria-label": gettext("Columns") },
    buttons,
  );
  /** @type {Animation[]} */
  let moving = [];

  /**
   * @param {Position} position
   * @param {number[]} open The columns that take the viewer's disc now.
   * @param {number} [pending] The cell of the viewer's disc that is not stored yet.
   */
  function show(position, open, pending) {
    // The viewer's disc may be stored before it has landed, and then falls on.
    const shown = slots.findIndex((each) => each.children[0].hasAttribute("data-pending"));
    const staysThere = shown >= 0 && (shown === pending || shown === position.last);
    if (!staysThere) for (const animation of moving.splice(0)) animation.cancel();
    paint(slots, position);
    slots.forEach((each, cell) => {
      each.children[0].toggleAttribute("data-pending", cell === pending);
      if (cell === pending) each.children[0].setAttribute("data-disc", String(seat));
    });
    for (const column of COLUMNS) {
      // This does not use `disabled`, so the focus stays between turns and the column can still be
      // read out.
      buttons[column - 1].setAttribute("aria-disabled", String(!open.includes(column)));
      buttons[column - 1].setAttribute("aria-label", describeColumn(column, position.cells));
    }
  }

  /**
   * Lets the disc that is showing in a cell fall there from above the grid, and bounce.
   * @param {number} cell
   * @returns {number} The milliseconds until it first lands.
   */
  function fall(cell) {
    const height = (cell % ROWS) + 1;
    const duration = 200 * Math.sqrt(height);
    const landing = 0.72;
    const keyframes = [
      { top: `${-100 * height}%`, easing: "cubic-bezier(0.4, 0, 0.9, 0.6)" },
      { top: "0%", offset: landing, easing: "ease-out" },
      { top: `${-4 * height}%`, easing: "ease-in" },
      { top: "0%" },
    ];
    moving = [...slots[cell].children].map((piece) => piece.animate(keyframes, duration));
    return duration * landing;
  }

  /**
   * Lets every disc fall out of the bottom.
   * @param {number} duration
   */
  function empty(duration) {
    const keyframes = [{ top: "0%" }, { top: `${100 * (ROWS + 1)}%` }];
    moving = slots.map((each) =>
      each.children[0].animate(keyframes, { duration, easing: "ease-in", fill: "forwards" }),
    );
  }

  /**
   * Moves the focus along the columns.
   * @param {number} step
   * @returns {boolean} False if no column has the focus.
   */
  function moveFocus(step) {
    const from = buttons.findIndex((button) => button.matches(":focus"));
    if (from >= 0) buttons.at((from + step) % buttons.length)?.focus();
    return from >= 0;
  }

  return { element, show, fall, empty, moveFocus };
}

/** @param {number} cell */
function slot(cell) {
  return h("span", { class: "c4-cell", "data-cell": cell }, disc(null));
}

/**
 * @param {HTMLElement[]} slots
 * @param {Position} position
 */
function paint(slots, { cells, last, line }) {
  slots.forEach((each, cell) => {
    if (cells[cell] === ".") each.children[0].removeAttribute("data-disc");
    else each.children[0].setAttribute("data-disc", cells[cell]);
    each.classList.toggle("last", cell === last);
    each.classList.toggle("winning", line.includes(cell));
    each.classList.toggle("faded", line.length > 0 && !line.includes(cell));
  });
}
