/** A replay's buttons, scrubber and keys. */

import { gettext } from "/static/games/engine/board/i18n.js";

/** @typedef {import("./replay.js").Replay} Replay */

/** @type {Record<string, (replay: Replay) => unknown>} By the name of their button. */
const ACTIONS = {
  first: (replay) => replay.jump(0),
  previous: (replay) => replay.jump(replay.step - 1),
  play: (replay) => (replay.playing ? replay.pause() : replay.play()),
  next: (replay) => replay.next(),
  last: (replay) => replay.jump(replay.last),
};

/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "previous", " ": "play", ArrowRight: "next", End: "last" };

export class Controls {
  #root;
  #scrubber;
  #speed;
  /** @type {Replay | undefined} */
  #replay;

  /** @param {HTMLFieldSetElement} root */
  constructor(root) {
    this.#root = root;
    this.#scrubber = this.#control("step");
    this.#speed = this.#control("speed");
    for (const name of Object.keys(ACTIONS)) {
      this.#control(name).addEventListener("click", () => this.#act(name));
    }
    this.#scrubber.addEventListener("input", () =>
      this.#replay?.jump(this.#scrubber.valueAsNumber),
    );
    this.#speed.addEventListener("change", () => this.#setSpeed());
  }

  /** @param {Replay} replay */
  attach(replay) {
    this.#replay = replay;
    this.#root.disabled = false;
    this.#setSpeed();
  }

  /** @param {Replay} replay */
  show({ step, last, playing }) {
    const position = /** @type {Element} */ (this.#root.querySelector(".replay-position"));
    position.textContent = `${step} / ${last}`;
    this.#scrubber.valueAsNumber = step;
    const spoken = gettext("Step %(step)s of %(last)s", { step, last });
    this.#scrubber.setAttribute("aria-valuetext", spoken);
    this.#control("play").setAttribute("aria-pressed", String(playing));
    // This does not use `disabled`, which would take the focus from a button at the first or last
    // step.
    for (const [name, end] of Object.entries({ first: 0, previous: 0, next: last, last })) {
      this.#control(name).setAttribute("aria-disabled", String(step === end));
    }
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const name = KEYS[event.key];
    if (!name || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const target = event.target instanceof Element ? event.target : document.body;
    if (target.closest("select, input:not([type=range])")) return;
    if (name === "play" && (event.repeat || target.closest("button"))) return;
    event.preventDefault();
    this.#act(name);
  }

  /** @param {string} name */
  #act(name) {
    if (this.#replay) ACTIONS[name](this.#replay);
  }

  #setSpeed() {
    if (this.#replay) this.#replay.stage.playback.speed = Number(this.#speed.value);
  }

  /** @param {string} name */
  #control(name) {
    return /** @type {HTMLInputElement} */ (this.#root.elements.namedItem(name));
  }
}
