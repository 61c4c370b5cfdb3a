/**
 * `<parlour-seed session="ID" commitment="HEX">` sends this browser's seed for a slow game, which
 * has no ready check. In a form it goes with that form, and in a waiting room it is sent at once.
 */

import { api } from "../api.js";
import { seedFor, UNKNOWN_SEAT } from "../session/seeds.js";

class Seed extends HTMLElement {
  connectedCallback() {
    const session = this.getAttribute("session") ?? "";
    const seed = () => seedFor(session, UNKNOWN_SEAT, this.getAttribute("commitment") ?? "");
    const form = this.closest("form");
    if (form) form.addEventListener("formdata", ({ formData }) => formData.set("seed", seed()));
    // If the game has begun meanwhile, Verify will say that this seed is not in it.
    else api(`sessions/${session}/seed/`, { seed: seed() }).catch(() => {});
  }
}

customElements.define("parlour-seed", Seed);
