/** Says what is wrong with the rules, with their board, or with the connection. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { lostMessage } from "./server.js";
import { viewerName } from "./words.js";

export class Problems {
  #lost = h("p", { class: "table-warning", role: "alert" });
  #rules = h("div", { role: "alert" });
  #board = h("div", { role: "alert" });
  #shown = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(this.#rules, this.#board, this.#lost);
    addEventListener("error", ({ error, filename, lineno }) => {
      if (error) this.showBoardError(error, `${filename}:${lineno}`);
    });
    addEventListener("unhandledrejection", ({ reason }) => this.showBoardError(reason));
  }

  /** @param {boolean} isConnected */
  showConnection(isConnected) {
    if (isConnected || !this.#lost.textContent) {
      this.#lost.textContent = isConnected ? "" : lostMessage();
    }
  }

  /** @param {import("./types.js").Report} report */
  show(report) {
    const parts = describe(report);
    if (JSON.stringify(parts) === this.#shown) return;
    this.#shown = JSON.stringify(parts);
    this.#rules.replaceChildren(parts ? panel(parts[0], parts[1], parts[2]) : "");
    // A traceback ends with what matters most.
    this.#rules.querySelector("pre")?.scrollTo(0, Number.MAX_SAFE_INTEGER);
  }

  /**
   * Only the first is shown, since every board on the page is likely to have the same one.
   * @param {any} error
   * @param {string} [place]
   */
  showBoardError(error, place = "") {
    if (this.#board.firstChild) return;
    const frames = String(error?.stack ?? place)
      .split("\n")
      .filter((line) => line.includes(location.origin));
    const own = frames.filter((line) => line.includes("/static/games/"));
    const text = [error, ...(own.length ? own : frames)].join("\n").replaceAll(location.origin, "");
    this.#board.append(panel(gettext("The board raised an error"), text, ""));
  }

  forgetBoardError() {
    this.#board.replaceChildren();
  }
}

/**
 * @param {import("./types.js").Report} report
 * @returns {string[] | null} A heading, the details and what to do.
 */
function describe(report) {
  const { problem, position } = report;
  if (problem) return [heading(report, problem), problem.text, advice(report, problem)];
  if (!position?.fault) return null;
  return [gettext("This position has a fault"), position.fault, ""];
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} note
 */
function panel(title, text, note) {
  return h(
    "section",
    { class: "bench-problem" },
    h("h2", {}, title),
    note && h("p", {}, note),
    h("pre", { tabindex: 0, role: "group", "aria-label": title }, text),
  );
}

/**
 * @param {import("./types.js").Report} report
 * @param {import("./types.js").Problem} problem
 */
function heading({ reached }, { during, seat, isRefusal }) {
  const number = reached.length;
  if (during === "load") return gettext("The game cannot be loaded");
  if (during === "start") return gettext("The game cannot start");
  if (during === "bot") return gettext("The bot for %(name)s failed", { name: viewerName(seat) });
  return isRefusal
    ? gettext("Step %(number)s is no longer legal", { number })
    : gettext("Step %(number)s raised an error", { number });
}

/**
 * @param {import("./types.js").Report} report
 * @param {import("./types.js").Problem} problem
 */
function advice({ steps }, { during, isRefusal }) {
  if (during === "step" && isRefusal) {
    return gettext(
      "Your moves are kept, and are replayed when you save again. A new move from here replaces them.",
    );
  }
  return steps.length
    ? gettext("Mend the file and save it. Your moves are kept.")
    : gettext("Mend the file and save it.");
}
