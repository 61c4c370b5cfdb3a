/**
 * The strip on a page that does not live in a tab, such as a replay. No table is drawn here, so it
 * asks the lobby whose turn it is, and each tab is a plain link.
 */

import { gettext } from "/static/games/engine/board/i18n.js";
import { playSound } from "../sound/sound.js";
import { keepSeat } from "./seat.js";
import { storedTabs, storeTab } from "./stored.js";
import { Strip } from "./strip.js";
import { showTurnAlerts } from "./turn-alerts.js";

const ASK_EVERY_MS = 3000;

/**
 * @typedef {import("./pages.js").Description
 *   & {owes: "ready" | "move" | null, seat: number, players: string[]}} TurnAlert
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

/** @param {TurnAlert} turnAlert */
function statusOf({ status, owes }) {
  if (owes) return owes === "move" ? gettext("Your turn") : gettext("Getting ready");
  return status === "open" ? gettext("Waiting for players") : gettext("In play");
}

/**
 * @param {TurnAlert} description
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

/** @param {TurnAlert} turnAlert */
function takeSeat(turnAlert) {
  const seat = { url: turnAlert.url, question: "", leave: () => {} };
  seats.set(turnAlert.id, seat);
  seat.leave = keepSeat(turnAlert, (question) => {
    if (question && !seat.question) playSound("turn");
    seat.question = question;
    show(tabs);
  });
}

function updateSeats() {
  const playing = tabs
    .map((tab) => /** @type {TurnAlert} */ (tab.description))
    .filter(({ status }) => status === "playing");
  for (const [id, { leave }] of seats) {
    if (playing.some((turnAlert) => turnAlert.id === id)) continue;
    leave();
    seats.delete(id);
  }
  for (const turnAlert of playing) if (!seats.has(turnAlert.id)) takeSeat(turnAlert);
}

/** @param {Listed[]} wanted */
function show(wanted) {
  tabs = wanted;
  updateSeats();
  showTurnAlerts([...seats.values()]);
  strip.show(tabs, null);
  const isAsked = [...seats.values()].some(({ question }) => question);
  document.title = isAsked || tabs.some((tab) => tab.needsMe) ? `● ${title}` : title;
}

async function keepCurrent() {
  while (tabs.length) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    const running = document.hidden ? null : await storedTabs("?running");
    if (running) show(/** @type {TurnAlert[]} */ (running).map(listed));
  }
}

show(JSON.parse(document.getElementById("open-tabs")?.textContent ?? "[]").map(listed));
void keepCurrent();
