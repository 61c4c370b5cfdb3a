/** Lights up what a prompt allows, and turns the player's taps into a move. */

import { h } from "../dom.js";
import { Form, isExample } from "../form.js";
import { offer } from "../generic/moves.js";
import { isRecord, phrase } from "../generic/words.js";
import { gettext } from "../i18n.js";
import { Draft, isSamePick, Selection } from "./draft.js";
import { fieldsOf, inTapOrder, stepsOf } from "./steps.js";
import { hasValues } from "./values.js";

/**
 * @typedef {import("../contract.js").Prompt} Prompt
 * @typedef {import("./draft.js").Pick} Pick
 */

/** @param {HTMLElement} element One with `data-key`. */
function pickOf({ dataset }) {
  return { key: dataset.key ?? "", slot: dataset.slot };
}

export class Picker {
  #done = h("button", { class: "button lay-done", onclick: () => this.#finish() }, gettext("Play"));
  /** Plain buttons for the moves that the layout has no way to make, so that none is ever lost. */
  #others = h("div", { class: "lay-others" });
  formElement = h("div", { class: "lay-form" });
  buttons = [this.#others, this.#done];
  /** @type {Prompt | null} The latest, which is kept while it is answered in case of a refusal. */
  #prompt = null;
  /** @type {"open" | "answered" | "none"} */
  #status = "none";
  #draft = new Draft([]);
  /** Whether the draft went to the page, which may be asking the player to confirm it. */
  #isHandedOver = false;
  #isPending = false;
  /** @type {Form | undefined} */
  form;
  /** @type {Map<string, Selection>} */
  #selections = new Map();
  #root;
  #parts;
  #table;
  #specs;

  /**
   * @param {HTMLElement} root
   * @param {import("./types.js").Part[]} parts
   * @param {import("./types.js").Table} table
   */
  constructor(root, parts, table) {
    this.#root = root;
    this.#parts = inTapOrder(parts);
    this.#specs = parts.map(({ spec }) => spec);
    this.#table = table;
  }

  /** @returns {Prompt | null} */
  get prompt() {
    return this.#status === "none" ? null : this.#prompt;
  }

  /**
   * @param {Prompt | null} prompt
   * @param {boolean} isAnswered
   * @param {boolean} isPending Whether the answer is the move that was picked here.
   */
  ask(prompt, isAnswered, isPending) {
    const isNew = prompt !== null && prompt.id !== this.#prompt?.id;
    // The prompt comes back when its move is refused. What was typed or selected for a form stays.
    if (prompt && this.#isPending) this.#clearDraft();
    this.#isPending = isPending;
    if (prompt) [this.#prompt, this.#status] = [prompt, "open"];
    else this.#status = isAnswered && this.#status !== "none" ? "answered" : "none";
    if (isNew) {
      this.#draft.set([]);
      this.#buildForm(prompt.form);
    }
    this.refresh();
  }

  /** Works out the taps again, as it must after the parts have drawn another view. */
  refresh() {
    const { moves = [], form } = this.prompt ?? {};
    const listed = moves.filter((move) => !isExample(move, form) || this.#hasOwnButton(move));
    for (const part of this.#parts) part.offer?.(listed);
    const options = listed.map((move) => ({ move, steps: stepsOf(move, this.#parts) }));
    /** @type {Map<string, typeof options>} */
    const byTaps = new Map();
    for (const option of options) {
      const taps = JSON.stringify(option.steps.map(({ keys }) => keys.toSorted()));
      if (!byTaps.has(taps)) byTaps.set(taps, []);
      byTaps.get(taps)?.push(option);
    }
    const groups = [...byTaps.values()];
    const canBeTapped = (/** @type {typeof options} */ group) =>
      group.length === 1 && group[0].steps.length > 0;
    this.#draft = new Draft(groups.filter(canBeTapped).flat(), this.#draft.picks);
    const others = groups.filter((group) => !canBeTapped(group)).flat();
    const lost = others.map(({ move }) => move);
    this.#others.replaceChildren(...(lost.length ? offer(lost, this.#table.host) : []));
    this.formElement.hidden = !form;
    this.form?.lock(this.#status !== "open");
    this.#light();
  }

  /** The things that can be picked, in the order of the page. */
  get items() {
    return /** @type {HTMLElement[]} */ ([...this.#root.querySelectorAll("[data-key]")]);
  }

  /**
   * @param {HTMLElement} element
   * @returns {boolean} Whether tapping it would change the draft, and do no more.
   */
  onlyAdds(element) {
    const pick = pickOf(element);
    return !this.#selectionWith(pick) && !this.#draft.made(this.#draft.after(pick))?.isCertain;
  }

  /** @param {HTMLElement} element */
  tap(element) {
    const pick = pickOf(element);
    if (this.#status !== "open") return;
    if (this.#isHandedOver) this.#clearDraft();
    const selection = this.#selectionWith(pick);
    if (selection) {
      selection.toggle(pick);
      this.form?.edited();
      return this.#light();
    }
    const state = this.#draft.stateOf(pick);
    this.#draft.set(this.#draft.after(pick));
    const made = state === "chosen" || state === "closed" ? undefined : this.#draft.made();
    this.#isHandedOver = Boolean(made?.isCertain);
    this.#light();
    if (made?.isCertain) this.#table.host.play(made.move);
  }

  /** @returns {boolean} Whether anything had been picked. */
  clear() {
    const lists = [this.#draft, ...this.#selections.values()];
    if (this.#status !== "open" || lists.every(({ picks }) => picks.length === 0)) return false;
    this.#clearPicks();
    this.form?.edited();
    this.#light();
    return true;
  }

  /**
   * Forgets a move that the next view shows made. Its controls stay in place if a further move
   * follows at once.
   * @param {Prompt | null} next
   * @param {boolean} isPausing
   */
  settle(next, isPausing) {
    if (next && next.id === this.#prompt?.id) return;
    this.#status = next && !isPausing && this.#status !== "none" ? "answered" : "none";
    this.#isPending = false;
    this.#clearPicks();
  }

  /** @param {unknown} move In the words of the things that were tapped for it. */
  describe(move) {
    const names = stepsOf(move, this.#parts)
      .flatMap(({ keys }) => keys)
      .map((key) => this.items.find(({ dataset }) => dataset.key === key)?.dataset.name);
    return names.join(" · ") || phrase(move, this.#table.host.players);
  }

  #clearDraft() {
    this.#isHandedOver = false;
    this.#draft.set([]);
  }

  #clearPicks() {
    this.#clearDraft();
    for (const selection of this.#selections.values()) selection.picks = [];
  }

  #finish() {
    const made = this.#draft.made();
    if (made) this.#table.host.play(made.move, { isConfirmed: true });
  }

  /** @param {Pick} pick */
  #selectionWith(pick) {
    if (!this.prompt) return undefined;
    return [...this.#selections.values()].find((each) => each.stateOf(pick) !== "closed");
  }

  #light() {
    const isOpen = this.#status === "open";
    for (const item of this.items) {
      const pick = pickOf(item);
      const state = (this.#selectionWith(pick) ?? this.#draft).stateOf(pick);
      item.dataset.state = isOpen || state === "chosen" ? state : "closed";
      item.toggleAttribute("data-later", state === "closed");
      item.ariaDisabled = String(!isOpen || state === "closed");
      const isPressed = state === "chosen" || this.#draft.picks.some((p) => isSamePick(p, pick));
      item.ariaPressed = isPressed ? "true" : null;
      item.toggleAttribute("data-pending", isPressed && this.#isPending);
    }
    const keys = this.#draft.picks.map(({ key }) => key);
    for (const part of this.#parts) part.showPicks?.(keys, this.#isHandedOver);
    this.#root.classList.toggle("mine", isOpen);
    this.#done.hidden = !isOpen || this.#draft.made()?.isCertain !== false;
  }

  /** @returns {Record<string, unknown>} The values that the prompt's form has fixed. */
  get #fixed() {
    const inputs = Object.entries(this.#prompt?.form ?? {});
    return Object.fromEntries(
      inputs.flatMap(([name, input]) => (input.type === "fixed" ? [[name, input.value]] : [])),
    );
  }

  /** @param {unknown} move A button for the form's fixed values is the one that sends the form. */
  #hasOwnButton(move) {
    return this.#specs.some(
      ({ move: values }) =>
        isRecord(values) && hasValues(move, values) && !hasValues(this.#fixed, values),
    );
  }

  /** @param {Prompt["form"]} inputs */
  #buildForm(inputs) {
    this.#isHandedOver = false;
    this.#selections.clear();
    this.form = undefined;
    if (!inputs) return;
    for (const [name, input] of Object.entries(inputs)) {
      if (input.type !== "selection") continue;
      const parts = this.#parts.filter(({ spec }) => fieldsOf(spec).includes(name));
      const choices = input.choices.map((value) => ({
        value,
        key: parts.map((part) => part.keyOf?.(value)).find(Boolean) ?? "",
      }));
      const isOnTable = choices.every(({ key }) => key);
      if (isOnTable) this.#selections.set(name, new Selection(choices, input.max));
    }
    const { host, words } = this.#table;
    const fields = this.#specs.filter(({ move }) => typeof move === "string" && move in inputs);
    const button = this.#specs.find(
      ({ type, move }) => type === "button" && hasValues(this.#fixed, move),
    );
    this.form = new Form(inputs, {
      send: (move) => host.play(move, { isConfirmed: true }),
      labelOf: (name) => words.say(fields.find(({ move }) => move === name)?.label) || undefined,
      submit: words.say(fields.find(({ submit }) => submit)?.submit ?? button?.label),
      picked: new Map([...this.#selections].map(([name, each]) => [name, () => each.values])),
    });
    this.formElement.replaceChildren(this.form.element);
  }
}
