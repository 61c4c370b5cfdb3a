/** A layout's help page. */

import { h } from "../dom.js";
import { gettext } from "../i18n.js";

/**
 * @param {import("./types.js").Layout} layout
 * @param {import("./types.js").Part[]} parts
 * @param {import("./types.js").Table} table
 */
export function helpPage({ help = [] }, parts, { words, host }) {
  const legend = parts.flatMap((part) => part.legend?.() ?? []);
  const keys = gettext(
    "The arrow keys move within a part of the table, and N goes to the next thing that you can play. Enter picks it, and Escape puts it back.",
  );
  return h(
    "div",
    { class: "lay-help" },
    legend.length > 0 && h("ul", { class: "lay-legend" }, legend),
    help.map((block) =>
      typeof block === "string"
        ? h("p", {}, words.fill(block, host.options))
        : h("h3", {}, words.say(block.heading)),
    ),
    h("p", { class: "lay-keys" }, keys),
  );
}
