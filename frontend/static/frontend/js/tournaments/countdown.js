/** Counts down the last hour before a start or a round. Its `seconds` come from the server's clock. */

import { setText } from "/static/games/engine/board/dom.js";

const TICK_MS = 250;
const HOUR = 3600;

class Countdown extends HTMLElement {
  #timer = 0;

  connectedCallback() {
    const end = performance.now() + Number(this.getAttribute("seconds")) * 1000;
    const show = () => {
      const left = Math.max(0, Math.round((end - performance.now()) / 1000));
      const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      setText(this, left < HOUR ? clock : "");
    };
    show();
    this.#timer = setInterval(show, TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }
}

customElements.define("parlour-countdown", Countdown);
