/** Puts the workbench's page together, and shows each report on it. */

import { iconButton } from "/static/frontend/js/drawings.js";
import { muteButton } from "/static/frontend/js/sound/mute.js";
import { openDialog } from "/static/frontend/js/table/dialogs.js";
import { loadBoard } from "/static/frontend/js/table/load-board.js";
import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { Dock } from "./dock.js";
import { Problems } from "./problems.js";
import { Seat } from "./seat.js";
import { Server } from "./server.js";
import { Setup } from "./setup.js";
import { viewers } from "./words.js";

/** @typedef {import("./types.js").Report} Report */

const SIZE_KEY = "parlour-workbench:size";

const find = (/** @type {string} */ name) =>
  /** @type {HTMLElement} */ (document.querySelector(`[data-${name}]`));

const problems = new Problems(find("problems"));
const server = new Server(show, (isConnected) => problems.showConnection(isConnected));
const setup = new Setup(server.act);
const dock = new Dock(server.act, (seat) => seats[seat].visit());
const help = iconButton("help", gettext("How to play"), () => {
  openDialog(
    document.body,
    gettext("How to play"),
    seats.at(-1)?.board.stage?.board.help?.() ?? h("p"),
  );
});
const size = h(
  "select",
  {
    class: "input",
    "aria-label": gettext("Size of the boards"),
    onchange: () => {
      sessionStorage.setItem(SIZE_KEY, size.value);
      find("seats").dataset.size = size.value;
    },
  },
  h("option", { value: "small" }, gettext("Small boards")),
  h("option", { value: "medium" }, gettext("Medium boards")),
  h("option", { value: "large" }, gettext("Large boards")),
);

/** @type {Seat[]} */
let seats = [];
/** @type {import("/static/frontend/js/table/stage.js").BoardModule | null} */
let board = null;
/** @type {Report | undefined} */
let shown;

/** @param {Report} report */
async function show(report) {
  const before = shown;
  shown = report;
  // A browser runs a script only once, so a board that has been edited needs a new page.
  const isOtherBoard = before?.game && before.game.folder !== report.game?.folder;
  if (before && (isOtherBoard || before.boardEdits !== report.boardEdits)) {
    location.reload();
    return new Promise(() => {});
  }
  problems.show(report);
  if (report.loads !== before?.loads) await showLoad(report, Boolean(before));
  setup.show(report);
  showSeats(report);
  dock.show(report);
}

/**
 * @param {Report} report
 * @param {boolean} isAgain
 */
async function showLoad({ game, isLoaded }, isAgain) {
  const time = new Date().toLocaleTimeString(document.documentElement.lang);
  setText(find("saved"), isAgain && isLoaded ? gettext("reloaded at %(time)s", { time }) : "");
  if (!game || (isAgain && !isLoaded)) return;
  setText(find("title"), game.title);
  setText(find("file"), game.file);
  document.title = `${game.title} · ${gettext("Workbench")}`;
  // A hand-written board may go by the window's width, and so be cramped in a narrow column.
  size.value = sessionStorage.getItem(SIZE_KEY) ?? (game.hasOwnBoard ? "medium" : "small");
  find("seats").dataset.size = size.value;
  problems.forgetBoardError();
  board = await loadBoard(game.folder, game.layout).catch((error) => {
    problems.showBoardError(error);
    return null;
  });
}

/** @param {Report} report */
function showSeats({ position, ...rest }) {
  const root = find("seats");
  root.hidden = !position;
  root.classList.toggle("stale", !rest.isLoaded);
  if (!position) return;
  const report = { ...rest, position };
  if (seats.length !== position.frames.length) {
    seats = viewers(position.frames.length - 1).map((seat) => new Seat(seat, report, server.act));
    root.replaceChildren(...seats.map(({ element }) => element));
  }
  for (const seat of seats) seat.show(report, board);
  help.hidden = !seats.at(-1)?.board.stage?.board.help;
}

help.hidden = true;
find("tools").prepend(size, help, muteButton());
find("setup").replaceWith(setup.element);
find("dock").replaceWith(dock.element);
void server.follow();
