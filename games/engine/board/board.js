/** The generic board, for a game that has none of its own. It guesses only at how to lay out. */

import { h } from "./dom.js";
import { Form, isExample } from "./form.js";
import { offer } from "./generic/moves.js";
import { Drawing } from "./generic/view.js";
import { describe, isRecord, label, phrase } from "./generic/words.js";
import { gettext } from "./i18n.js";

const EVENT_MS = 350;

/**
 * @param {HTMLElement} root
 * @param {import("./contract.js").Host} host
 * @returns {import("./contract.js").Board}
 */
export function mount(root, host) {
  const badges = host.players.map((_, seat) =>
    h("div", { class: `any-player seat-${seat % 8}` }, host.badge(seat)),
  );
  const view = h("div", { class: "any-view" });
  const latest = h("p", { class: "any-latest" });
  const moves = h("section", {
    class: "any-moves",
    tabindex: -1,
    "aria-label": gettext("Your moves"),
  });
  root.replaceChildren(
    h(
      "div",
      { class: "any-board" },
      h("div", { class: "any-players" }, badges),
      h("div", { class: "any-felt felt" }, view, latest),
      moves,
    ),
  );

  let seq = -1;
  /** @type {Map<string, string>} */
  let texts = new Map();
  /** @type {string | boolean | undefined} The id of the prompt on offer, or whether a move is pending. */
  let offered;
  /** @type {{promptId: string, form: Form} | undefined} It outlives its prompt's being answered. */
  let entry;

  /** @param {import("./contract.js").Frame} frame */
  function draw(frame) {
    if (frame.seq !== seq) {
      const drawing = new Drawing(withMoverNamed(frame), host.players, texts);
      [seq, texts] = [frame.seq, drawing.texts];
      view.replaceChildren(drawing.element);
      const event = frame.events.at(-1);
      latest.textContent = event ? describe(event, host.players) : "";
    }
    moves.hidden = host.seat === null || Boolean(frame.outcome);
    showPrompt(frame);
  }

  /**
   * `turn` may be a seat or a count. It is taken for a seat while that seat's clock runs.
   * @param {import("./contract.js").Frame & {clocks?: object}} frame
   */
  function withMoverNamed({ view: shown, clocks = {} }) {
    if (!isRecord(shown) || typeof shown.turn !== "number" || !(shown.turn in clocks)) return shown;
    return { ...shown, turn: host.players[shown.turn]?.name };
  }

  /** @param {import("./contract.js").Frame} frame */
  function showPrompt({ prompt, pending }) {
    // Do not redraw the moves if they are unchanged, so that a half-made choice survives someone
    // else's move.
    const showing = prompt?.id ?? pending !== undefined;
    if (showing === offered) return;
    offered = showing;
    if (moves.contains(document.activeElement)) moves.focus({ preventScroll: true });
    moves.classList.toggle("mine", Boolean(prompt));
    if (prompt) {
      const heading = h("h2", {}, label(prompt.kind) || gettext("Your moves"));
      const listed = prompt.moves.filter((move) => !isExample(move, prompt.form));
      if (entry?.promptId !== prompt.id) {
        const send = (/** @type {unknown} */ move) => host.play(move, { isConfirmed: true });
        entry = prompt.form && { promptId: prompt.id, form: new Form(prompt.form, { send }) };
      }
      moves.replaceChildren(heading, entry?.form.element ?? "", ...offer(listed, host));
      if (document.activeElement === moves) entry?.form.focus();
    } else if (pending !== undefined) {
      const move = h("p", { "data-pending": true }, phrase(pending, host.players));
      moves.replaceChildren(h("h2", {}, gettext("Sending…")), move);
    } else moves.replaceChildren(h("p", {}, gettext("Your moves appear here on your turn.")));
  }

  return {
    draw,
    refused: (reason) => {
      entry?.form.refuse(reason);
      return Boolean(entry);
    },
    describe: (event) => describe(event, host.players),
    animate: async (event) => {
      latest.textContent = describe(event, host.players);
      host.sound("place");
      await host.wait(EVENT_MS);
    },
  };
}
