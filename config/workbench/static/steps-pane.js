/** Every step of the game, with the events that it caused and who was told of each. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { spelled, viewerName } from "./words.js";

/** @typedef {import("./types.js").Report} Report */

export class StepsPane {
  #list = h("ol", { class: "bench-steps", onkeydown: (event) => this.#key(event) });
  /** @type {string[]} What each row shows, so that only new rows are built. */
  #keys = [];
  #at = 0;
  #goTo;
  element = h(
    "section",
    { class: "bench-pane", "aria-label": gettext("Steps and events") },
    h("header", {}, h("h2", {}, gettext("Steps and events"))),
    this.#list,
  );

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /** @param {Report} report */
  show(report) {
    const { steps, reached, at } = report;
    const hadFocus = this.#list.contains(document.activeElement);
    const keys = [null, ...steps].map((step, number) =>
      JSON.stringify(reached[number]?.id ?? step),
    );
    const changed = keys.findIndex((key, number) => key !== this.#keys[number]);
    const kept = changed < 0 ? keys.length : changed;
    while (this.#list.children.length > kept) this.#list.lastChild?.remove();
    for (let number = kept; number < keys.length; number++) {
      this.#list.append(this.#row(report, number));
    }
    [this.#keys, this.#at] = [keys, at];

    // The list is one stop for the Tab key, and the arrow keys move within it.
    for (const [number, button] of this.#list.querySelectorAll("button").entries()) {
      button.tabIndex = number === at ? 0 : -1;
      button.ariaCurrent = number === at ? "step" : null;
    }
    const row = /** @type {HTMLElement} */ (this.#list.children[at]);
    if (hadFocus) row.querySelector("button")?.focus({ preventScroll: true });
    this.#reveal(row);
  }

  /**
   * Scrolls the list alone. `scrollIntoView` would also move the page away from the boards.
   * @param {HTMLElement} row
   */
  #reveal({ offsetTop, offsetHeight }) {
    const { scrollTop, clientHeight } = this.#list;
    const lowest = offsetTop + offsetHeight - clientHeight;
    this.#list.scrollTop = Math.min(offsetTop, Math.max(scrollTop, lowest));
  }

  /**
   * @param {Report} report
   * @param {number} number
   */
  #row({ steps, reached }, number) {
    const [step, result] = [steps[number - 1], reached[number]];
    return h(
      "li",
      { class: step ? `seat-${step.seat % 8}` : null },
      h(
        "button",
        { "aria-disabled": !result, onclick: () => result && this.#goTo(number) },
        h("span", { class: "bench-number" }, number),
        h("b", {}, step ? viewerName(step.seat) : gettext("The start")),
        step && h("span", {}, describeStep(step, result?.moves ?? [])),
        !result && h("i", {}, gettext("not played")),
      ),
      result?.events.flatMap(eventLines),
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const at = this.#at;
    /** @type {Record<string, number>} */
    const targets = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: this.#keys.length };
    if (!(event.key in targets)) return;
    event.preventDefault();
    this.#goTo(targets[event.key]);
  }
}

/**
 * @param {import("./types.js").Step} step
 * @param {unknown[]} moves What was played for it.
 */
function describeStep({ cause, move }, moves) {
  if (cause === "resign") return gettext("resigns");
  if (cause === "move") return h("code", {}, spelled(move));
  return [`${gettext("times out")} `, h("code", {}, moves.map(spelled).join(", "))];
}

/** @param {import("./types.js").Emission} emission */
function eventLines(emission) {
  const forms = Object.entries(emission.private).map(([seat, event]) =>
    eventLine(event, gettext("to %(name)s only", { name: viewerName(Number(seat)) })),
  );
  const audience = forms.length ? gettext("to the others") : "";
  return emission.public ? [...forms, eventLine(emission.public, audience)] : forms;
}

/**
 * @param {import("./types.js").GameEvent} event
 * @param {string} audience
 */
function eventLine({ kind, ...fields }, audience) {
  const details = Object.keys(fields).length ? ` ${spelled(fields)}` : "";
  return h("p", {}, h("code", {}, h("b", {}, kind), details), audience && h("i", {}, audience));
}
