/** Dragging a card or a piece, which is a tap on it and then a tap on where it is dropped. */

import { ghostOf } from "./motion.js";

/** A pointer that moves less than this many pixels is tapping. */
const SLACK = 8;

/**
 * @param {HTMLElement} root
 * @param {import("./picker.js").Picker} picker
 */
export function enableDragging(root, picker) {
  root.addEventListener("pointerdown", (down) => {
    const item = itemAt(down.target);
    const thing = item?.querySelector("[data-draggable]");
    if (!item || !thing || !isOpen(item) || down.button !== 0 || !down.isPrimary) return;
    const listening = new AbortController();
    const { signal } = listening;
    /** @type {HTMLElement | undefined} */
    let ghost;

    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      if (!ghost && Math.hypot(x, y) < SLACK) return;
      if (!ghost) {
        ghost = ghostOf(thing, thing.getBoundingClientRect(), root);
        item.classList.add("lay-lifted");
        // This lights up where it can go. If it is a whole move, it waits for the drop.
        if (item.dataset.state !== "chosen" && picker.onlyAdds(item)) picker.tap(item);
      }
      ghost.style.translate = `${x}px ${y}px`;
    };

    const end = (/** @type {PointerEvent} */ event) => {
      listening.abort();
      if (!ghost) return;
      ghost.remove();
      item.classList.remove("lay-lifted");
      ignoreNextClick();
      const under = document.elementFromPoint(event.clientX, event.clientY);
      if (event.type === "pointerup" && under && root.contains(under)) drop(item, under);
    };

    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
  });

  /**
   * @param {HTMLElement} item
   * @param {Element} under
   */
  function drop(item, under) {
    const isOutsideItsPart = !item.closest("[data-group]")?.contains(under);
    const target = itemAt(under);
    const leadsOn = target?.dataset.state === "next" || target?.dataset.state === "end";
    if (item.dataset.state !== "chosen") {
      if (isOutsideItsPart) picker.tap(item);
    } else if (leadsOn && (isOutsideItsPart || !target.dataset.slot)) {
      picker.tap(target);
    }
  }
}

/** A mouse's drag ends in a click, which would put the thing back or cancel a held move. */
function ignoreNextClick() {
  const ignore = (/** @type {Event} */ event) => event.stopPropagation();
  addEventListener("click", ignore, { capture: true });
  setTimeout(() => removeEventListener("click", ignore, { capture: true }));
}

/** @param {EventTarget | null} target */
export function itemAt(target) {
  const item = target instanceof Element ? target.closest("[data-key]") : null;
  return item instanceof HTMLElement ? item : null;
}

/** @param {HTMLElement} item */
function isOpen(item) {
  return item.ariaDisabled === "false";
}
