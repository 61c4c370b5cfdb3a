/** The state, or one viewer's view, with the lines that the latest step changed. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { spelled, viewerName, viewers } from "./words.js";

const MAX_MOVES = 200;

export class StatePane {
  /** @type {import("./types.js").Position | null} */
  #position = null;
  #choice = h("select", {
    class: "input",
    "aria-label": gettext("What to show"),
    onchange: () => this.#draw(),
  });
  #text = h("pre", { tabindex: 0, role: "group", "aria-label": gettext("Values") });
  element = h(
    "section",
    { class: "bench-pane", "aria-label": gettext("State") },
    h("header", {}, h("h2", {}, gettext("State")), this.#choice),
    this.#text,
  );

  /** @param {import("./types.js").Report} report */
  show({ position }) {
    this.#position = position;
    if (position && position.texts.length !== this.#choice.length) {
      const views = viewers(position.frames.length - 1).map((seat) =>
        gettext("View: %(name)s", { name: viewerName(seat) }),
      );
      const labels = [gettext("The whole state"), ...views];
      this.#choice.replaceChildren(...labels.map((label) => h("option", {}, label)));
    }
    this.#draw();
  }

  #draw() {
    const position = this.#position;
    if (!position) return this.#text.replaceChildren();
    const index = this.#choice.selectedIndex;
    const lines = position.texts[index].split("\n");
    const before = new Set(position.textsBefore?.[index].split("\n") ?? lines);
    this.#text.replaceChildren(
      ...lines.map((line) => {
        const style = `--hang: ${line.search(/\S|$/) + 2}ch`;
        return h(before.has(line) ? "span" : "mark", { style }, `${line}\n`);
      }),
      describePrompt(position.frames[index - 1]?.prompt),
    );
  }
}

/** @param {import("./types.js").Frame["prompt"] | undefined} prompt */
function describePrompt(prompt) {
  if (!prompt) return "";
  const { kind, moves, form } = prompt;
  const inputs = Object.entries(form ?? {}).map(([name, input]) => `${name}: ${spelled(input)}`);
  const listed = moves.slice(0, MAX_MOVES).map(spelled);
  const lines = [...inputs, ...listed, ...(moves.length > MAX_MOVES ? ["…"] : [])];
  const heading = h("b", {}, gettext("Prompt: %(kind)s", { kind }));
  return h("span", {}, "\n", heading, lines.map((line) => `\n  ${line}`).join(""));
}
