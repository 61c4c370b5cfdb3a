/** The board of a game that has a layout. It loads only the parts that the layout names. */

import { h, reducedMotion, setText } from "../dom.js";
import { label } from "../generic/words.js";
import { gettext } from "../i18n.js";
import { loadStylesheet, stylesheetsLoaded } from "../stylesheets.js";
import { enableDragging, itemAt } from "./dragging.js";
import { helpPage } from "./help.js";
import { Keyboard } from "./keyboard.js";
import { MODULES } from "./part-modules.js";
import { Picker } from "./picker.js";
import { Players } from "./players.js";
import { scrollBack } from "./scrolling.js";
import { summary } from "./summary.js";
import { own } from "./values.js";
import { witnessOf } from "./witness.js";
import { Words } from "./words.js";

/**
 * @typedef {import("../contract.js").Board} Board
 * @typedef {import("../contract.js").Frame} Frame
 * @typedef {import("../contract.js").Host} Host
 * @typedef {import("../contract.js").Witness} Witness
 * @typedef {import("./types.js").Layout} Layout
 * @typedef {import("./types.js").Part} Part
 * @typedef {(spec: import("./types.js").Spec, table: import("./types.js").Table) => Part} Create
 * @typedef {typeof import("./flights.js").watchCards} WatchCards
 */

/** How long each moment stays for a person to take it in, in milliseconds. */
const PACE = { step: 350, rest: 120, announcement: 2000, recap: 4000 };

/**
 * @param {Layout} layout
 * @returns {Promise<{mount: (root: HTMLElement, host: Host) => Board, witness?: Witness}>}
 */
export async function load(layout) {
  loadStylesheet(new URL("board.css", import.meta.url));
  const names = layout.parts.map(({ type }) => own(MODULES, type));
  const modules = await Promise.all(names.map((name) => import(`./parts/${name}.js`)));
  const watchCards = modules.find((module) => module.watchCards)?.watchCards;
  await stylesheetsLoaded();
  const creators = layout.parts.map(({ type }, index) => modules[index].parts[type]);
  return {
    mount: (root, host) => mount(root, host, layout, creators, watchCards),
    witness: witnessOf(layout),
  };
}

/**
 * @param {HTMLElement} root
 * @param {Host} host
 * @param {Layout} layout
 * @param {Create[]} creators
 * @param {WatchCards | undefined} watchCards A part that has cards exports it.
 * @returns {Board}
 */
function mount(root, host, layout, creators, watchCards) {
  const words = new Words(layout, host.players);
  const table = { host, words, players: new Players(host, words) };
  const parts = layout.parts.map((spec, index) => creators[index](spec, table));
  const board = h("div", { class: "lay-board" });
  const picker = new Picker(board, parts, table);
  const keyboard = new Keyboard(board);
  const inArea = (/** @type {Part["area"]} */ area) =>
    parts.filter((part) => part.area === area).map(({ element }) => element);
  const [latest, question] = [h("small"), h("span")];
  const banner = h("p", { class: "lay-banner", hidden: true, "aria-hidden": true });
  board.append(
    table.players.element,
    h(
      "div",
      { class: "lay-felt" },
      h("div", { class: "lay-middle" }, inArea(undefined)),
      inArea("hand"),
      h("p", { class: "lay-caption" }, latest, question),
      h("div", { class: "lay-controls" }, picker.formElement, inArea("controls"), picker.buttons),
      h("div", { class: "lay-recap" }, inArea("recap")),
      banner,
    ),
    h("div", { class: "lay-below" }, inArea("below")),
  );
  // The table keeps its size between turns as its buttons come and go.
  const hasButtons = host.seat !== null && layout.parts.some(({ type }) => type === "button");
  board.classList.toggle("with-buttons", hasButtons);
  root.replaceChildren(board);
  const hasTyping = host.seat !== null && layout.parts.some(({ type }) => type === "text_field");

  enableDragging(board, picker);
  board.addEventListener("click", ({ target, detail }) => {
    const item = itemAt(target);
    if (!item) return;
    picker.tap(item);
    // A click that comes from a key has no count of presses.
    if (detail === 0 && item.dataset.state === "chosen") keyboard.goOnFrom(item);
  });

  /** @type {Frame | undefined} */
  let shown;
  /** @type {Animation[]} */
  let animations = [];
  /** Whether the view that is showing has come by a transition, and is yet to be drawn. */
  let isArriving = false;

  /** @param {Frame} frame */
  function showView(frame) {
    if (frame.seq === shown?.seq && frame.view === shown.view) return;
    const follows = frame.seq - 1 === shown?.seq && !frame.isTakeback;
    shown = frame;
    for (const part of parts) part.show?.(frame.view, follows);
    const lines = frame.events.map((event) => words.lineFor(event) && words.describe(event));
    setText(latest, lines.findLast(Boolean) ?? "");
  }

  function finishAnimations() {
    for (const animation of animations.splice(0)) animation.finish();
  }

  /** @param {Frame} frame */
  function draw(frame) {
    const asked = picker.prompt?.id;
    const wasTyping = picker.formElement.contains(document.activeElement);
    // A move that is sent during someone else's has the frame before it drawn again.
    const isBehind = isArriving && frame.seq + 1 === shown?.seq;
    isArriving = isBehind;
    if (!isBehind) hideBanner();
    keyboard.keepFocus(() => {
      if (!isBehind) {
        if (frame.seq !== shown?.seq) finishAnimations();
        showView(frame);
      }
      picker.ask(frame.prompt, Boolean(frame.isAnswered), frame.pending !== undefined);
    });
    const asking = frame.pending === undefined ? ask(frame.view) : gettext("Sending…");
    setText(question, frame.outcome ? gettext("Game over") : (frame.standstill ?? asking));
    const isAsked = frame.prompt && frame.prompt.id !== asked;
    if (isAsked) invite(wasTyping);
    if (isAsked && hasTyping) scrollBack(board);
  }

  /** @param {unknown} view */
  function ask(view) {
    const kind = picker.prompt?.kind;
    if (kind === undefined) return "";
    return words.fill(own(layout.prompts, kind) ?? label(kind), view);
  }

  /**
   * Brings the keyboard to a new prompt, unless the player is busy elsewhere.
   * @param {boolean} wasTyping
   */
  function invite(wasTyping) {
    const focused = document.activeElement;
    const isAdrift =
      focused === root || (board.contains(focused) && !focused?.getClientRects().length);
    // A phone's keyboard would cover the table before the player has read it.
    const mayType = (isAdrift || focused === document.body) && matchMedia("(hover: hover)").matches;
    if ((wasTyping || mayType) && picker.form?.focus()) return;
    // Beside a text field, the first button is usually the one that gives up.
    if (isAdrift && !picker.form?.isTyped) keyboard.focusNext();
  }

  /** @param {Frame} frame */
  async function transition(frame) {
    isArriving = true;
    const hadForm = !picker.formElement.hidden;
    const lines = frame.events.map((event) => words.lineFor(event));
    // The next round stays out of sight until the recap of the last one has been shown.
    const recap = frame.events.find((event) => words.lineFor(event)?.recap);
    if (recap) showBanner(recap);
    const fly = watchCards?.(board);
    keyboard.keepFocus(() => {
      picker.settle(
        frame.prompt,
        lines.some((line) => line?.announce || line?.recap),
      );
      showView(frame);
      picker.refresh();
    });
    if (hasTyping && (recap || (hadForm && picker.formElement.hidden))) scrollBack(board);
    if (frame.prompt?.id !== picker.prompt?.id || !frame.prompt) setText(question, "");
    const sounds = lines.flatMap((line) => (line?.sound && !line.announce ? [line.sound] : []));
    animations = [...parts.flatMap((part) => part.animate?.(sounds) ?? []), ...(fly?.() ?? [])];
    host.sound(sounds[0] ?? "place");
    const ends = animations.map(({ effect }) => Number(effect?.getComputedTiming().endTime));
    if (reducedMotion()) finishAnimations();
    await host.wait(Math.max(PACE.step, ...ends) + PACE.rest);
    finishAnimations();
  }

  /** @param {import("../contract.js").GameEvent} event */
  async function announce(event) {
    const line = words.lineFor(event);
    if (!(line?.announce || line?.recap)) return;
    showBanner(event);
    if (line.announce && line.sound) host.sound(line.sound);
    await host.wait(line.recap ? PACE.recap : PACE.announcement);
    hideBanner();
  }

  /** @param {import("../contract.js").GameEvent} event */
  function showBanner(event) {
    setText(banner, words.describe(event) ?? "");
    banner.hidden = false;
    board.classList.toggle("recapping", Boolean(words.lineFor(event)?.recap));
  }

  function hideBanner() {
    banner.hidden = true;
    board.classList.remove("recapping");
  }

  return {
    draw,
    transition,
    animate: announce,
    describe: (event) => words.describe(event),
    describeMove: (move) => picker.describe(move),
    refused: (reason) => {
      picker.form?.refuse(words.say(reason));
      return Boolean(picker.form);
    },
    key: (event) => (event.key === "Escape" ? picker.clear() : keyboard.key(event)),
    summary: (frame) => summary(layout, frame, table),
    ...(layout.help && { help: () => helpPage(layout, parts, table) }),
  };
}
