/** A grid of cells with pieces, which are placed, slide, turn over and are taken. */

import { h, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { loadStylesheet } from "../../stylesheets.js";
import { pulse } from "../motion.js";
import { pieceElement, pieceName } from "../piece.js";
import { keyFor } from "../steps.js";
import { own, read, short } from "../values.js";
import { colourName } from "../words.js";
import { Cells, changes, isDark, letter } from "./cells.js";
import { animateMove } from "./grid-motion.js";

loadStylesheet(new URL("grid.css", import.meta.url));

const MAX_LARGE_DOTS = 24;

/** @typedef {import("../types.js").Piece} Piece */

/** @type {import("../board.js").Create} */
function grid(spec, { host, words, players }) {
  const isTurned = (spec.turned_for ?? []).includes(host.seat);
  const surface = spec.surface ?? (spec.dark_only ? "checkered" : "felt");
  const cellsElement = h("div", { role: "grid" });
  const frame = h(
    "div",
    { class: "lay-frame", "data-surface": surface, "data-group": true },
    cellsElement,
  );
  const label = h("b", { class: "lay-label", "aria-hidden": true });
  const element = h("div", { class: `lay-grid${spec.small ? " small" : ""}` }, label, frame);
  /** @type {Piece[]} */
  const pieces = Object.values(spec.pieces ?? {});
  const ownValues = Object.keys(spec.pieces ?? {}).filter(
    (value) => spec.pieces[value].seat === host.seat,
  );

  let cells = new Cells(spec, null);
  let before = cells;
  /** @type {HTMLElement[]} By place. */
  let buttons = [];
  /** @type {number[]} */
  let last = [];
  /** @type {ReturnType<typeof changes> | undefined} */
  let change;
  /** @type {HTMLElement | undefined} */
  let planned;

  /** @param {Piece} piece */
  const nameOf = (piece) => pieceName({ ...piece, label: words.say(piece.label) });

  /**
   * @param {string} value
   * @returns {Piece}
   */
  function pieceFor(value) {
    const [text, colour = "white"] = value.split("\n");
    const shape = surface === "pits" ? "pit" : "text";
    const name = colour === "white" ? text : `${text} ${colourName(colour)}`;
    return own(spec.pieces, value) ?? { shape, colour, symbol: short(text, 3), label: name };
  }

  /** @param {string} value */
  function draw(value) {
    const drawn = pieceElement(pieceFor(value));
    drawn.dataset.draggable = "";
    return drawn;
  }

  players.plates.forEach((plate, seat) => {
    const piece = pieces.find((each) => each.seat === seat);
    if (!piece || plate.querySelector(".lay-own-piece")) return;
    const name = h("bdi", {}, nameOf(piece));
    const shown = h("span", { class: "lay-own-piece" }, pieceElement(piece), name);
    players.holdings(seat).prepend(shown);
  });
  words.cellNamers.push((cell) => cells.names[cells.placeOf(cell) ?? -1]);

  function build() {
    const facing = (/** @type {HTMLElement[]} */ items) => (isTurned ? items.toReversed() : items);
    buttons = cells.names.map((name, place) => {
      const isShaded = isDark(Math.floor(place / cells.columns), place % cells.columns);
      const key = spec.move && name && host.seat !== null ? keyFor(spec.move, place) : null;
      const marks = { "data-key": key, "data-name": name, "aria-disabled": true };
      return h("button", { class: isShaded && "dark", ...marks });
    });
    const rows = Array.from({ length: cells.rows }, (_, row) => {
      const inRow = buttons.slice(row * cells.columns, (row + 1) * cells.columns);
      const gridCells = inRow.map((button) => {
        const number = spec.dark_only && spec.coordinates && button.dataset.name;
        return h("div", { role: "gridcell", "data-number": number || null }, button);
      });
      return h("div", { role: "row" }, facing(gridCells));
    });
    cellsElement.replaceChildren(...facing(rows));
    const scale = (/** @type {string} */ name, /** @type {(string | number)[]} */ texts) =>
      h("div", { class: name, "aria-hidden": true }, facing(texts.map((t) => h("span", {}, t))));
    const files = Array.from({ length: cells.columns }, (_, column) => letter(column));
    const ranks = rows.map((_, row) => (spec.rows_up ? cells.rows - row : row + 1));
    const hasScales = spec.coordinates && !spec.dark_only;
    frame.classList.toggle("with-coordinates", Boolean(hasScales));
    const scales = hasScales ? [scale("lay-files", files), scale("lay-ranks", ranks)] : [];
    frame.replaceChildren(cellsElement, ...scales);
    frame.dataset.columns = String(cells.columns);
    element.style.cssText = `--columns: ${cells.columns}; --rows: ${cells.rows}`;
  }

  /** The cells that the last move filled or left. A grid that was set up anew has none. */
  function lastMove() {
    if (!change || spec.last === false || surface === "pits") return [];
    const { slid, placed, changed } = change;
    if (changed.length === 0) return last;
    const moved = [...slid.flat(), ...placed];
    const found = moved.length > 0 ? moved : changed;
    return found.length > Math.max(cells.columns, cells.rows) ? [] : found;
  }

  /**
   * @param {any} view
   * @param {boolean} follows
   */
  function show(view, follows) {
    [before, cells] = [cells, new Cells(spec, read(view, spec.field))];
    const isSameSize = before.columns === cells.columns && before.rows === cells.rows;
    if (!isSameSize) build();
    element.hidden = cells.values.length === 0;
    setText(label, words.fill(spec.label ?? "", view));
    cellsElement.ariaLabel = label.textContent || gettext("Board");
    const ownerOf = (/** @type {string} */ value) => own(spec.pieces, value)?.colour ?? value;
    change = follows && isSameSize ? changes(before, cells, ownerOf) : undefined;
    last = typeof spec.last === "string" ? cells.placesOf(read(view, spec.last)) : lastMove();
    const marked = cells.placesOf(read(view, spec.marked));
    buttons.forEach((button, place) => {
      const [name, value] = [cells.names[place], cells.values[place]];
      if (!isSameSize || value !== before.values[place]) {
        button.replaceChildren(...(value ? [draw(value)] : []));
      }
      const isLast = button.classList.toggle("last", last.includes(place));
      const isMarked = button.classList.toggle("marked", marked.includes(place));
      const holds = value ? nameOf(pieceFor(value)) : gettext("empty");
      const notes = [isLast && gettext("last move"), isMarked && gettext("marked")];
      const said = name ? [name, holds, ...notes] : [gettext("not in play")];
      button.ariaLabel = said.filter(Boolean).join(", ");
    });
  }

  /**
   * Shows a faint copy of the piece where its path has got to, from where it can be dragged on.
   * A whole move that is one empty cell shows the viewer's own piece there, if they have only one.
   * @param {string[]} keys
   * @param {boolean} isWhole
   */
  function showPicks(keys, isWhole) {
    const path = keys
      .map((key) => buttons.findIndex(({ dataset }) => dataset.key === key))
      .filter((place) => place >= 0);
    const [start, end] = [path[0], path[path.length - 1]];
    planned?.remove();
    const isPlacing = isWhole && keys.length === 1 && path.length === 1 && ownValues.length === 1;
    const value = cells.values[start] || (isPlacing && ownValues[0]);
    if (!value || cells.values[end]) return;
    planned = draw(value);
    planned.classList.add("planned");
    buttons[end].append(planned);
  }

  function animate() {
    if (!change) return [];
    if (surface === "pits") return change.changed.map((place) => pulse(buttons[place]));
    const drawOld = (/** @type {string} */ value) => pieceElement(pieceFor(value));
    const path = typeof spec.last === "string" ? last : [];
    return animateMove({ before, after: cells, change, path, buttons, isTurned, drawOld });
  }

  return {
    spec,
    element,
    show,
    animate,
    showPicks,
    offer: (moves) => frame.classList.toggle("wide-open", moves.length > MAX_LARGE_DOTS),
    keyOf: (cell) => buttons[cells.placeOf(cell) ?? -1]?.dataset.key,
    legend: () =>
      pieces
        .filter((piece) => piece.label)
        .map((piece) => h("li", {}, pieceElement(piece), nameOf(piece))),
  };
}

export const parts = { grid };
