/** The controls that step through the game, above its events and its state. */

import { iconButton } from "/static/frontend/js/drawings.js";
import { h, setText } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { StatePane } from "./state-pane.js";
import { StepsPane } from "./steps-pane.js";
import { testButton } from "./test-button.js";
import { viewerName } from "./words.js";

export class Dock {
  #act;
  #visit;
  #at = 0;
  #last = 0;
  /** @type {number | null} The step to ask for once the request that is under way is answered. */
  #wanted = null;
  #steps = new StepsPane((step) => this.#goTo(step));
  #state = new StatePane();
  #backward = [
    iconButton("first", gettext("First step"), () => this.#goTo(0)),
    iconButton("back", gettext("Previous step"), () => this.#goTo((this.#wanted ?? this.#at) - 1)),
  ];
  #forward = [
    iconButton("next", gettext("Next step"), () => this.#goTo((this.#wanted ?? this.#at) + 1)),
    iconButton("last", gettext("Last step"), () => this.#goTo(this.#last)),
  ];
  #slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": gettext("Step"),
    oninput: () => this.#goTo(this.#slider.valueAsNumber),
  });
  #position = h("span", { class: "bench-position", "aria-hidden": true });
  #owing = h("div", { class: "bench-owing" });
  #playOn = h(
    "button",
    {
      class: "button",
      hidden: true,
      title: gettext("Forget the later steps, so that the bots go on from this one."),
      onclick: () => {
        this.#slider.focus();
        void this.#act("play_on");
      },
    },
    gettext("Play on from here"),
  );
  #panes = h("div", { class: "bench-panes" }, this.#steps.element, this.#state.element);
  #fold = iconButton("next", gettext("Events and state"), () => {
    this.#panes.hidden = !this.#panes.hidden;
    this.#fold.ariaExpanded = String(!this.#panes.hidden);
  });
  element = h(
    "div",
    { class: "bench-dock", hidden: true },
    h(
      "div",
      { class: "bench-controls" },
      h(
        "div",
        { class: "bench-stepper" },
        this.#backward,
        this.#forward,
        this.#slider,
        this.#position,
      ),
      this.#playOn,
      this.#owing,
      testButton(),
      this.#fold,
    ),
    this.#panes,
  );

  /**
   * @param {import("./types.js").Act} act
   * @param {(seat: number) => void} visit Brings a seat into view.
   */
  constructor(act, visit) {
    this.#visit = visit;
    this.#act = act;
    this.#fold.classList.add("bench-fold");
    this.#fold.ariaExpanded = "true";
  }

  /** @param {import("./types.js").Report} report */
  show(report) {
    const { at, reached, steps, bots, isLoaded } = report;
    this.element.hidden = !report.position && !steps.length;
    [this.#at, this.#last] = [at, Math.max(0, reached.length - 1)];
    for (const button of this.#backward) button.ariaDisabled = String(at === 0);
    for (const button of this.#forward) button.ariaDisabled = String(at === this.#last);
    this.#slider.max = String(this.#last);
    if (this.#wanted === null || this.#wanted === at) this.#slider.value = String(at);
    setText(this.#position, `${at} / ${steps.length}`);
    const hasBots = Object.keys(bots).length > 0;
    this.#playOn.hidden = !(isLoaded && hasBots && reached.length && at < steps.length);
    this.#steps.show(report);
    this.#state.show(report);
    this.#showOwing(Object.keys(report.position?.prompts ?? {}).map(Number));
  }

  /**
   * At a big table, the seat that must move may be out of sight.
   * @param {number[]} seats
   */
  #showOwing(seats) {
    if (this.#owing.dataset.seats === String(seats)) return;
    this.#owing.dataset.seats = String(seats);
    if (this.#owing.contains(document.activeElement)) this.#slider.focus();
    const buttons = seats.map((seat) => {
      const title = gettext("Go to %(name)s", { name: viewerName(seat) });
      const attributes = { class: `avatar seat-${seat % 8}`, title, "aria-label": title };
      return h("button", { ...attributes, onclick: () => this.#visit(seat) }, seat);
    });
    this.#owing.replaceChildren(h("span", {}, seats.length ? gettext("To move") : ""), ...buttons);
  }

  /**
   * Asks for one step at a time, so that a dragged slider ends on the last that it passed.
   * @param {number} step
   */
  async #goTo(step) {
    const isAsking = this.#wanted !== null;
    const wanted = Math.max(0, Math.min(this.#last, step));
    if (!isAsking && wanted === this.#at) return;
    this.#wanted = wanted;
    if (isAsking) return;
    for (let asked = -1; asked !== this.#wanted; ) {
      asked = this.#wanted;
      await this.#act("go_to", { step: asked });
    }
    this.#wanted = null;
  }
}
