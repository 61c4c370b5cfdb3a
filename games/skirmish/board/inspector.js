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
  let held = false;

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
    element.style.top = `${above >= MARGIN ? above : bottom + MARGIN}px`;
  }

  /** @returns {boolean} Whether it was showing. */
  function hide() {
    clearTimeout(timer);
    const wasShowing = subject !== null;
    subject = null;
    element.hidden = true;
    return wasShowing;
  }

  // By movement, so that a card which lands under a resting pointer does not cover the board.
  area.addEventListener("pointermove", ({ target, pointerType }) => {
    if (pointerType !== "mouse" || cardAt(target)?.button === subject) return;
    hide();
    timer = setTimeout(() => show(target), aiming() ? HOVER_MS * 3 : HOVER_MS);
  });
  area.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && hide());
  area.addEventListener("pointerdown", ({ target, pointerType }) => {
    hide();
    held = false;
    if (pointerType === "mouse" || !cardAt(target)) return;
    timer = setTimeout(() => {
      held = true;
      show(target);
    }, LONG_PRESS_MS);
  });
  area.addEventListener("pointerup", () => clearTimeout(timer));
  area.addEventListener("pointercancel", () => clearTimeout(timer));
  area.addEventListener("contextmenu", (event) => cardAt(event.target) && event.preventDefault());
  // Lifting the finger from a long press must not play the card that was only being read.
  area.addEventListener(
    "click",
    (event) => {
      if (held) event.stopPropagation();
      held = false;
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
