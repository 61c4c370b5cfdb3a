/** A card's text, shown beside it on hover, on keyboard focus and on a long press. */

import { h } from "../../engine/board/dom.js";
import { cardDetails } from "./card/card.js";
import { cardAt, middle } from "./line.js";

const HOVER_MS = 300;
const LONG_PRESS_MS = 400;
const MARGIN = 8;

/**
 * @param {HTMLElement} area Its cards are watched, and the text is added to it.
 * @param {() => boolean} aiming Whether the text would cover places that a pointer is making for.
 */
export function inspector(area, aiming = () => false) {
  const element = h("div", { class: "sk-inspector", role: "tooltip", hidden: true });
  area.append(element);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {HTMLElement | null} */
  let subject = null;
  /** Whether the press under way only opens or closes the text. */
  let reading = false;

  /** @param {EventTarget | null} target */
  function show(target) {
    const found = cardAt(target);
    hide();
    if (!found?.button.isConnected) return;
    subject = found.button;
    element.replaceChildren(cardDetails(found.card));
    element.hidden = false;
    const words = [...element.querySelectorAll("p:not([class]), dl div")];
    subject.setAttribute("aria-description", words.map((part) => part.textContent).join(" "));
    const { top, bottom } = subject.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = element;
    const left = Math.min(middle(subject) - width / 2, innerWidth - width - MARGIN);
    const above = top - height - MARGIN;
    element.style.left = `${Math.max(MARGIN, left)}px`;
    const below = Math.min(bottom + MARGIN, innerHeight - height - MARGIN);
    element.style.top = `${above >= MARGIN ? above : Math.max(MARGIN, below)}px`;
  }

  /** @returns {boolean} Whether it was showing. */
  function hide() {
    clearTimeout(timer);
    const wasShowing = subject !== null;
    subject = null;
    element.hidden = true;
    return wasShowing;
  }

  /**
   * Presses pass through the text, so one that lands on it or on a bare row could play a card.
   * @param {PointerEvent} event
   */
  function onlyCloses({ target, clientX: x, clientY: y }) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    if (left <= x && x <= right && top <= y && y <= bottom) return true;
    return target instanceof Element && target.closest(".sk-row") !== null && !cardAt(target);
  }

  // React to pointer movement, so that a card which appears under a resting pointer does not open
  // its text.
  area.addEventListener("pointermove", ({ target, pointerType }) => {
    if (pointerType !== "mouse" || cardAt(target)?.button === subject) return;
    hide();
    timer = setTimeout(() => show(target), aiming() ? HOVER_MS * 3 : HOVER_MS);
  });
  area.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && hide());
  area.addEventListener("pointerdown", (event) => {
    const { target, pointerType } = event;
    reading = pointerType !== "mouse" && subject !== null && onlyCloses(event);
    hide();
    if (pointerType === "mouse" || reading || !cardAt(target)) return;
    timer = setTimeout(() => {
      reading = true;
      show(target);
    }, LONG_PRESS_MS);
  });
  area.addEventListener("pointerup", () => clearTimeout(timer));
  area.addEventListener("pointercancel", () => clearTimeout(timer));
  area.addEventListener("contextmenu", (event) => cardAt(event.target) && event.preventDefault());
  // Lifting the finger from a long press, or tapping the text away, must not play a card.
  area.addEventListener(
    "click",
    (event) => {
      if (reading) event.stopPropagation();
      reading = false;
    },
    { capture: true },
  );
  area.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(":focus-visible")) show(target);
  });
  area.addEventListener("focusout", ({ target }) => target === subject && hide());

  /** Follows the board: the card may have changed or gone. */
  const refresh = () => subject && show(subject);

  return { show, hide, refresh };
}
