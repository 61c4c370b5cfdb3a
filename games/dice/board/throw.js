/** The dice on the felt, and which of them are picked. */

import { h, reducedMotion } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { dieFace, tumble } from "./die.js";
import { sameFaces } from "./selection.js";

/** @typedef {{face: number, button: HTMLButtonElement, cube: HTMLElement, picked: boolean}} Die */

export class Throw {
  /** @type {Die[]} */
  #dice = [];
  /** @type {(() => void)[]} */
  #landings = [];
  #onPick;

  /** @param {() => void} onPick Called when the viewer picks a die or puts one back. */
  constructor(onPick) {
    this.#onPick = onPick;
    this.element = h("div", {
      class: "dice-throw",
      role: "group",
      "aria-label": gettext("The dice on the table"),
    });
  }

  /** The picked faces, in ascending order. */
  get picked() {
    return this.#dice.flatMap((die) => (die.picked ? [die.face] : [])).sort();
  }

  /**
   * Lays the dice out. If they are there already they stay, with their picks and the focus.
   * @param {number[]} faces
   */
  show(faces) {
    this.land();
    const showing = this.#dice.map((die) => die.face);
    if (!sameFaces(faces, showing)) this.#replace(faces);
  }

  /** @param {number[]} faces */
  roll(faces) {
    this.#replace(faces);
    if (!reducedMotion()) this.#landings = this.#dice.map((die) => tumble(die.cube, die.face));
  }

  land() {
    for (const land of this.#landings.splice(0)) land();
  }

  /**
   * @param {boolean} enabled
   * @param {import("./types.js").Keep[] | null} keeps Dice in none of them are dimmed.
   */
  offer(enabled, keeps) {
    for (const { face, button } of this.#dice) {
      const idle = keeps !== null && !keeps.some(({ faces }) => faces.includes(face));
      button.disabled = !enabled;
      button.classList.toggle("idle", idle);
      button.setAttribute(
        "aria-label",
        idle
          ? gettext("Die showing %(face)s, which cannot score", { face })
          : gettext("Die showing %(face)s", { face }),
      );
    }
  }

  /**
   * Picks exactly these faces, and where there is a choice the dice that are picked already.
   * @param {number[]} faces
   */
  pick(faces) {
    const wanted = [...faces];
    for (const die of [...this.#dice].sort((a, b) => Number(b.picked) - Number(a.picked))) {
      const at = wanted.indexOf(die.face);
      if (at >= 0) wanted.splice(at, 1);
      setPicked(die, at >= 0);
    }
  }

  /**
   * Picks one more die of a face; once they are all picked, puts them all back.
   * @param {number} face
   */
  cycle(face) {
    const alike = this.#dice.filter((die) => die.face === face);
    const next = alike.find((die) => !die.picked);
    for (const die of next ? [next] : alike) setPicked(die, Boolean(next));
  }

  /** Shows the picked dice leaving the felt. */
  liftPicked() {
    for (const die of this.#dice) die.button.classList.toggle("lifted", die.picked);
  }

  focus() {
    const die = this.#dice.find(({ button }) => !button.classList.contains("idle"));
    die?.button.focus({ preventScroll: true });
  }

  /** @param {number[]} faces */
  #replace(faces) {
    this.land();
    this.#dice = faces.map((face, place) => {
      const cube = h("span", { class: "die-cube" }, dieFace(face));
      // The same roll always lies the same way, so that a redraw moves nothing.
      const tilt = ((face * 7 + place * 11 + faces.length * 5) % 17) - 8;
      const button = h(
        "button",
        { type: "button", class: "die", "data-face": face, style: `--tilt: ${tilt}deg` },
        cube,
      );
      const die = { face, button, cube, picked: false };
      setPicked(die, false);
      button.addEventListener("click", () => {
        setPicked(die, !die.picked);
        this.#onPick();
      });
      return die;
    });
    this.offer(false, null);
    const columns = faces.length > 3 ? Math.ceil(faces.length / 2) : 3;
    this.element.style.setProperty("--columns", String(columns));
    this.element.replaceChildren(...this.#dice.map((die) => die.button));
  }
}

/**
 * @param {Die} die
 * @param {boolean} picked
 */
function setPicked(die, picked) {
  die.picked = picked;
  die.button.setAttribute("aria-pressed", String(picked));
  die.button.classList.remove("lifted");
}
