/**
 * The strip on a page that does not live in a tab, such as a replay. No table is drawn here, so it
 * asks the lobby whose turn it is, and each tab is a plain link.
 */

import { gettext } from "/static/games/engine/board/i18n.js";
import { playSound } from "../sound/sound.js";
import { keepSeat } from "./seat.js";
import { storedTabs, storeTab } from "./stored.js";
import { Strip } from "./strip.js";
import { showCalls } from "./turn-alerts.js";

const ASK_EVERY_MS = 3000;

/**
 * @typedef {import("./pages.js").Description
 *   & {owes: "ready" | "move" | null, seat: number, players: string[]}} Summons
 * @typedef {import("./strip.js").Listed} Listed
 */

const { title } = document;
/** @type {Listed[]} */
let tabs = [];
/** @type {Map<string, {url: string, question: string, leave: () => void}>} */
const seats = new Map();
const strip = new Strip(/** @type {HTMLElement} */ (document.querySelector(".strip")), {
  close: (closed) => {
    storeTab(closed.id, false);
    show(tabs.filter((tab) => tab !== closed));
  },
  next: () => location.assign(tabs.find((tab) => tab.needsMe)?.url ?? "/"),
});

/** @param {Summons} summons */
function statusOf({ status, owes }) {
  if (owes) return owes === "move" ? gettext("Your turn") : gettext("Getting ready");
  return status === "open" ? gettext("Waiting for players") : gettext("In play");
}

/**
 * @param {Summons} description
 * @returns {Listed} The same object as before, so that its link keeps the focus.
 */
function listed(description) {
  const { id, url, names, owes } = description;
  const before = tabs.find((tab) => tab.id === id);
  if (owes && !before?.needsMe) playSound("turn");
  const name = names.join(", ") || description.title;
  const now = { id, url, description, name, status: statusOf(description), needsMe: !!owes };
  return Object.assign(before ?? { mayNeedMe: true }, now);
}

/** @param {Summons} summons */
function takeSeat(summons) {
  const seat = { url: summons.url, question: "", leave: () => {} };
  seats.set(summons.id, seat);
  seat.leave = keepSeat(summons, (question) => {
    if (question && !seat.question) playSound("turn");
    seat.question = question;
    show(tabs);
  });
}

function updateSeats() {
  const playing = tabs
    .map((tab) => /** @type {Summons} */ (tab.description))
    .filter(({ status }) => status === "playing");
  for (const [id, { leave }] of seats) {
    if (playing.some((summons) => summons.id === id)) continue;
    leave();
    seats.delete(id);
  }
  for (const summons of playing) if (!seats.has(summons.id)) takeSeat(summons);
}

/** @param {Listed[]} wanted */
function show(wanted) {
  tabs = wanted;
  updateSeats();
  showCalls([...seats.values()]);
  strip.show(tabs, null);
  const isAsked = [...seats.values()].some(({ question }) => question);
  document.title = isAsked || tabs.some((tab) => tab.needsMe) ? `● ${title}` : title;
}

show(JSON.parse(document.getElementById("open-tabs")?.textContent ?? "[]").map(listed));
while (tabs.length) {
  await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  const running = document.hidden ? null : await storedTabs("?running");
  if (running) show(/** @type {Summons[]} */ (running).map(listed));
}
