/**
 * `<parlour-push>` turns push on or off for this device, or says why it cannot work here. With the
 * attribute `offer` it is a suggestion, which goes away once it is taken up or dismissed.
 */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { recall, remember } from "../storage.js";
import { pushState, turnOff, turnOn } from "./push.js";

/** @param {import("./push.js").PushState} state */
function explain(state) {
  return {
    insecure: gettext(
      "Browsers allow push only over HTTPS. Ask whoever runs this site to set that up, or use mail.",
    ),
    uninstalled: gettext(
      "On an iPhone or iPad, press Share, then Add to Home Screen. Open the site from there, log in, and turn push on.",
    ),
    unsupported: gettext("This browser has no push. Try another one, or use mail."),
    denied: gettext(
      "This browser blocks notifications from this site. Allow them in its site settings, and reload the page.",
    ),
    off: gettext("Get a notification when it is your turn, even with this page closed."),
    on: gettext("Push is on. It stops when you log out here."),
  }[state];
}

class PushSwitch extends HTMLElement {
  #problem = "";
  #isBusy = false;

  connectedCallback() {
    this.draw();
  }

  draw() {
    const state = pushState();
    const isOffer = this.hasAttribute("offer");
    const hadFocus = this.contains(document.activeElement);
    /** @type {(label: string, act: () => unknown, style?: string) => HTMLElement} */
    const button = (label, act, style = "") =>
      h(
        "button",
        { type: "button", class: `button ${style}`, onclick: () => this.#do(act) },
        label,
      );
    const dismiss = () => remember("push-offer-dismissed", true);
    this.hidden = isOffer && (state === "on" || recall("push-offer-dismissed", false));
    this.replaceChildren(
      h(
        "div",
        { class: "advice" },
        h("p", {}, h("b", {}, gettext("Push on this device")), explain(state)),
        state === "off" && button(gettext("Turn on"), turnOn, "primary"),
        state === "on" && button(gettext("Turn off"), turnOff),
        isOffer && button(gettext("Not now"), dismiss),
        this.#problem && h("p", { class: "advice-problem", role: "alert" }, this.#problem),
      ),
    );
    if (hadFocus) this.querySelector("button")?.focus();
  }

  /** @param {() => unknown} act */
  async #do(act) {
    if (this.#isBusy) return;
    [this.#isBusy, this.#problem, this.ariaBusy] = [true, "", "true"];
    try {
      await act();
    } catch (error) {
      this.#problem =
        error instanceof DOMException
          ? gettext("The browser could not reach its push service. Try again later, or use mail.")
          : /** @type {Error} */ (error).message;
    }
    [this.#isBusy, this.ariaBusy] = [false, null];
    for (const each of document.querySelectorAll("parlour-push")) {
      /** @type {PushSwitch} */ (each).draw();
    }
  }
}

customElements.define("parlour-push", PushSwitch);
