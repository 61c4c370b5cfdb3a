/** The felt tray around the dice: whose turn it is, what is set aside, and announcements. */

import { h, setText } from "../../engine/board/dom.js";
import { gettext } from "../../engine/board/i18n.js";
import { smallDice } from "./die.js";
import { number } from "./words.js";

/** A long turn shows only its latest dice, so that the tray never grows. */
const MAX_SET_ASIDE = 10;

/** @param {HTMLElement} dice */
export function tray(dice) {
  const turn = h("strong", { class: "dice-turn" });
  const goal = h("span", { class: "dice-goal" });
  const stamp = h("div", { class: "dice-stamp", hidden: true });
  const verdict = h("p", { class: "dice-verdict", role: "status" });
  const aside = h("span", { class: "dice-kept" });
  const stake = h("strong", {});
  const total = h("span", { class: "dice-stake" }, h("small", {}, gettext("This turn")), stake);
  const element = h(
    "div",
    { class: "dice-tray", tabindex: -1 },
    h("div", { class: "dice-banner" }, turn, goal),
    h("div", { class: "dice-felt" }, dice, stamp),
    verdict,
    h("div", { class: "dice-aside" }, aside, total),
  );

  return {
    element,

    /** @param {{seat: number | null, mine: boolean, title: string, goal: string}} banner */
    showBanner(banner) {
      const colour = banner.seat === null ? "--on-felt" : `--seat-${Number(banner.seat)}`;
      element.style.setProperty("--seat", `var(${colour})`);
      element.classList.toggle("mine", banner.mine);
      element.classList.toggle("over", banner.seat === null);
      turn.textContent = banner.title;
      goal.textContent = banner.goal;
    },

    /** @param {import("./types.js").View} view */
    showAside({ kept, turn_points }) {
      const latest = [...kept];
      while (latest.length > 1 && latest.flatMap((keep) => keep.faces).length > MAX_SET_ASIDE) {
        latest.shift();
      }
      aside.replaceChildren(...latest.map((keep) => smallDice(keep.faces)));
      if (latest.length < kept.length) aside.prepend("…");
      if (kept.length === 0) aside.append(gettext("Nothing set aside yet"));
      stake.textContent = number(turn_points);
    },

    /** @param {{tone: string, text: string} | null} judged */
    showVerdict(judged) {
      verdict.dataset.tone = judged?.tone ?? "plain";
      setText(verdict, judged?.text ?? "");
    },

    /**
     * Says something in large letters over the dice, until it is called with null.
     * @param {{tone: "good" | "bad", title: string, detail: string} | null} news
     */
    announce(news) {
      stamp.hidden = !news;
      stamp.dataset.tone = news?.tone ?? "";
      stamp.replaceChildren(h("strong", {}, news?.title), h("span", {}, news?.detail));
    },
  };
}
