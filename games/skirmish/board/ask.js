/** The strip that puts a question to the viewer, with the buttons that answer it. */

import { h, setText } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { cardFace } from "./card/card.js";

/** @typedef {"swap" | "play" | "yes" | "confirm" | "keep" | "pass" | "cancel" | "skip"} Action */

/** @param {(action: Action) => void} act */
export function askStrip(act) {
  /** @type {[Action, string, boolean?][]} */
  const kinds = [
    ["swap", gettext("Swap"), true],
    ["play", gettext("Play"), true],
    ["yes", gettext("Yes"), true],
    ["confirm", gettext("Yes, pass"), true],
    ["keep", gettext("Keep hand"), true],
    ["pass", gettext("Pass")],
    ["cancel", gettext("Cancel")],
    ["skip", gettext("Skip")],
  ];
  const buttons = new Map(
    kinds.map(([action, label, primary]) => {
      // The second click of a double click would land on whichever button came next.
      const onclick = (/** @type {MouseEvent} */ event) => {
        if (event.detail < 2 || !["confirm", "keep"].includes(action)) act(action);
      };
      const attributes = { class: primary ? "button primary" : "button", "data-action": action };
      return [action, h("button", { ...attributes, onclick }, label)];
    }),
  );
  const face = h("span", { class: "sk-ask-card", "aria-hidden": true });
  const [heading, text] = [h("strong"), h("span")];
  const words = h("div", { class: "sk-ask-words" }, heading, text);
  const voice = h("p", { class: "visually-hidden", "aria-live": "polite" });
  // The buttons come before the words, so that a long text can flow round them.
  const answers = h("div", { class: "actions" }, [...buttons.values()]);
  const element = h(
    "div",
    { class: "sk-ask", role: "group" },
    h("div", {}, face, answers, words),
    voice,
  );

  /**
   * @param {import("./question.js").Question} question
   * @param {Action[]} actions
   * @param {boolean} asking Whether the viewer owes an answer. The log tells the rest aloud.
   */
  function show({ title, detail, card }, actions, asking) {
    element.classList.toggle("sk-asking", asking);
    heading.textContent = element.ariaLabel = title;
    text.textContent = detail;
    face.hidden = !card;
    face.replaceChildren(card ? cardFace({ name: card.name }) : "");
    setText(voice, asking ? `${title} ${detail}` : "");
    for (const [action, button] of buttons) button.hidden = !actions.includes(action);
  }

  return { element, show, button: (/** @type {Action} */ action) => buttons.get(action) };
}
