/** A prompt's form: its fields, the button that sends it, and the reason for a refusal. */

import { h, setText } from "./dom.js";
import { label, phrase } from "./generic/words.js";
import { gettext, ngettext } from "./i18n.js";
import { loadStylesheet } from "./stylesheets.js";

loadStylesheet(new URL("form.css", import.meta.url));

const MAX_CHECKBOXES = 1000;
/** The pixels between a form and the keyboard below it. */
const KEYBOARD_GAP = 12;

/**
 * @typedef {import("./contract.js").Input} Input
 * @typedef {{element?: HTMLElement, value: () => unknown, hint?: () => string}} Field A hint says
 *   what is still missing, and is empty once the field can be sent.
 */

/**
 * Whether a listed move is only an example of what the form makes, and so needs no control.
 * @param {any} move
 * @param {Record<string, Input> | undefined} form
 */
export function isExample(move, form) {
  if (!form) return false;
  const fixed = Object.entries(form).flatMap(([name, input]) =>
    input.type === "fixed" ? [move?.[name] === input.value] : [],
  );
  const others = Object.entries(move ?? {}).filter(([name]) => !(name in form));
  return !fixed.includes(false) && others.every(([, value]) => isBlank(value));
}

/** @param {any} value A 0 is not blank, since it may be a cell or a bid. */
function isBlank(value) {
  return value === null || value === false || value.length === 0;
}

export class Form {
  #fields;
  #error = h("p", { class: "move-form-error", role: "alert" });
  #hint = h("p", { class: "move-form-hint", role: "status" });
  #button;
  #isLocked = false;

  /**
   * @param {Record<string, Input>} inputs
   * @param {object} setting
   * @param {(move: Record<string, unknown>) => void} setting.send
   * @param {(name: string) => string | undefined} [setting.labelOf]
   * @param {string} [setting.submit] The button's label.
   * @param {Map<string, () => unknown[]>} [setting.picked] The selections made on the board itself.
   */
  constructor(inputs, { send, labelOf, submit, picked }) {
    this.#fields = Object.entries(inputs).map(([name, input]) => ({
      name,
      ...field(input, labelOf?.(name) ?? label(name), picked?.get(name)),
    }));
    this.#button = h("button", { class: "button" }, submit || gettext("Send"));
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (this.#button.ariaDisabled === "true") return;
      const tooLong = this.#typed.find((each) => [...each.value.trim()].length > longest(each));
      if (tooLong) return this.refuse(tooLongReason(longest(tooLong)));
      this.#showError("");
      send(Object.fromEntries(this.#fields.map(({ name, value }) => [name, value()])));
    };
    this.element = h(
      "form",
      { class: "move-form", onsubmit, oninput: () => this.edited() },
      this.#fields.map(({ element }) => element),
      this.#button,
      this.#hint,
      this.#error,
    );
    // A phone's keyboard opens only after the field has taken the focus.
    const keepInSight = () => this.#keepInSight();
    for (const input of this.#typed) {
      input.onfocus = () => visualViewport?.addEventListener("resize", keepInSight);
      input.onblur = () => visualViewport?.removeEventListener("resize", keepInSight);
    }
    this.#refresh();
  }

  /** @param {boolean} isLocked While a move is on its way, what was typed stays in sight. */
  lock(isLocked) {
    this.#isLocked = isLocked;
    for (const input of this.#typed) input.readOnly = isLocked;
    this.#refresh();
  }

  /** Call this when a selection on the board changes. */
  edited() {
    this.#showError("");
    this.#refresh();
  }

  /** @param {string} reason */
  refuse(reason) {
    this.#showError(reason);
    if (!this.element.contains(document.activeElement)) return;
    this.focus();
    this.#keepInSight();
  }

  /** @returns {boolean} Whether there is a field to type in. */
  focus() {
    this.#typed[0]?.focus();
    return this.isTyped;
  }

  get isTyped() {
    return this.#typed.length > 0;
  }

  get #typed() {
    return [...this.element.querySelectorAll("input")].filter(({ type }) => type !== "checkbox");
  }

  /** Scrolls the whole form, with its reason for a refusal, clear of a phone's keyboard. */
  #keepInSight() {
    // Someone who has zoomed in chooses for themselves what to look at.
    if (!visualViewport || visualViewport.scale > 1) return;
    const edge = visualViewport.offsetTop + visualViewport.height;
    const covered = this.element.getBoundingClientRect().bottom + KEYBOARD_GAP - edge;
    if (covered > 0) scrollBy(0, covered);
  }

  #refresh() {
    const hint = this.#fields.map((each) => each.hint?.()).find(Boolean) ?? "";
    setText(this.#hint, hint);
    this.#button.ariaDisabled = String(this.#isLocked || hint !== "");
  }

  /** @param {string} reason */
  #showError(reason) {
    setText(this.#error, reason);
    // The rules do not say which of several fields they mean.
    const [only, ...others] = this.#typed;
    if (only && others.length === 0) only.ariaInvalid = String(reason !== "");
  }
}

/** @param {HTMLInputElement} input `maxlength` would cut a pasted text short without a word. */
function longest(input) {
  return Number(input.dataset.maxLength ?? Number.POSITIVE_INFINITY);
}

/** @param {number} count */
function tooLongReason(count) {
  return ngettext("Use at most %(count)s character.", "Use at most %(count)s characters.", count);
}

/**
 * @param {Input} input
 * @param {string} title
 * @param {(() => unknown[]) | undefined} picked
 * @returns {Field}
 */
function field(input, title, picked) {
  if (input.type === "fixed") return { value: () => input.value };
  if (input.type === "selection") {
    const chosen = picked ? { value: picked } : checkboxes(input.choices, title);
    return { ...chosen, hint: () => selectionHint(input, chosen.value().length) };
  }
  const isNumber = input.type === "number";
  const bounds = isNumber
    ? { type: "number", min: input.min, max: input.max, required: true }
    : { "data-max-length": input.max_length, required: input.min_length !== 0, dir: "auto" };
  const box = h("input", { class: "input", autocomplete: "off", enterkeyhint: "send", ...bounds });
  return {
    element: h("label", {}, h("span", {}, title), box),
    value: () => (isNumber ? box.valueAsNumber : box.value.trim()),
  };
}

/**
 * @param {unknown[]} choices
 * @param {string} title
 */
function checkboxes(choices, title) {
  /** @type {Set<number>} In the order chosen. */
  const ticked = new Set();
  const boxes = choices.slice(0, MAX_CHECKBOXES).map((choice, index) => {
    const oninput = () => ticked.delete(index) || ticked.add(index);
    return h("label", {}, h("input", { type: "checkbox", oninput }), phrase(choice, []));
  });
  return {
    element: h("fieldset", {}, h("legend", {}, title), boxes),
    value: () => [...ticked].map((index) => choices[index]),
  };
}

/**
 * @param {{min?: number, max: number}} bounds
 * @param {number} count
 */
function selectionHint({ min = 1, max }, count) {
  if (count > max) return gettext("Choose at most %(max)s.", { max });
  return count < min ? gettext("Chosen: %(count)s of %(min)s", { count, min }) : "";
}
