/**
 * The tray on every page that shows the player's seek and challenges. It keeps the seek alive, and
 * leads to the game. The server renders the cards, whose buttons name their routes in the API.
 */

import { h } from "/static/games/engine/board/dom.js";
import { api } from "../api.js";
import { playSound } from "../sound/sound.js";
import { recall, remember } from "../storage.js";
import { moveOn } from "../tabs/pages.js";
import { follow } from "./lobby-socket.js";

const RENEW_MS = 2000;
const RECHECK_MS = 15000;
const ERROR_MS = 6000;
const SOUND_MS = 600;
/**
 * A background page waits this long, so that the game opens in the page that the player is looking
 * at.
 */
const YIELD_MS = 700;

const cards = h("div", { "aria-live": "polite" });
const problem = h("p", { class: "notice error", role: "alert", hidden: true });
document.querySelector("[data-matchmaking]")?.append(problem, cards);

/** Requests go one at a time, so that an older answer never replaces a newer one. */
let queue = Promise.resolve();
let pending = 0;
let readIsQueued = false;
let acting = false;
/** @type {number | undefined} When the seek began, on this page's clock. */
let began;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let problemTimer;

/** @param {() => Promise<void>} task */
function enqueue(task) {
  pending += 1;
  queue = queue
    .then(task)
    .catch(complain)
    .finally(() => {
      pending -= 1;
    });
}

/** @param {Error} error */
function complain({ message }) {
  problem.textContent = message;
  problem.hidden = false;
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => {
    problem.hidden = true;
  }, ERROR_MS);
}

function refresh() {
  if (readIsQueued) return;
  readIsQueued = true;
  enqueue(async () => {
    readIsQueued = false;
    // After a failure the timer tries again.
    await read().catch(() => {});
  });
}

async function read() {
  const response = await fetch("/matchmaking/", { signal: AbortSignal.timeout(RECHECK_MS) });
  if (!response.ok) return;
  const fresh = document.createElement("div");
  // Rendered by this site's own templates.
  fresh.innerHTML = await response.text();
  show([...fresh.querySelectorAll("form")]);
  const calling = fresh.querySelector("[data-calling]");
  if (calling instanceof HTMLElement) await answerCall(calling.dataset);
  const path = cards.querySelector("[data-collect]")?.getAttribute("data-collect");
  if (!path) return;
  await yieldIfHidden();
  // If the player has several pages open, only the one whose request removes the card is told the
  // session.
  enter((await api(path, {}, "DELETE")).session);
  refresh();
}

async function yieldIfHidden() {
  if (document.hidden) await new Promise((resolve) => setTimeout(resolve, YIELD_MS));
}

/**
 * Takes the player to their table in a tournament, once in each browser.
 * @param {DOMStringMap} call
 */
async function answerCall({ calling: session = "", tournament }) {
  if (document.body.classList.contains("projector")) return;
  await yieldIfHidden();
  if (recall("called-to", "") === session) return;
  remember("called-to", session);
  if (location.pathname === `/s/${session}/`) return;
  const lastTable = document.querySelector(`.pane:not([hidden]) [data-tournament="${tournament}"]`);
  if (lastTable) moveOn(lastTable, `/s/${session}/`);
  else enter(session);
}

/** @param {HTMLFormElement[]} wanted A card that stays is not touched, nor is a choice in it. */
function show(wanted) {
  const shown = new Map([...cards.querySelectorAll("form")].map((one) => [one.dataset.key, one]));
  for (const card of wanted) {
    if (shown.delete(card.dataset.key)) continue;
    // Add new cards on top, so that the buttons of the other cards do not move.
    cards.prepend(card);
    if ("calls" in card.dataset) playSound("score");
    if ("seeking" in card.dataset) {
      began = undefined;
      enqueue(renew);
    }
  }
  for (const card of shown.values()) {
    if (card.contains(document.activeElement))
      document.getElementById("main")?.focus({ preventScroll: true });
    card.remove();
  }
}

async function renew() {
  const seek = await api("quick-match/renew/", {});
  if (!seek.searching) return refresh();
  began ??= performance.now() - seek.waited * 1000;
  cards.querySelector("[data-bot-offer]")?.toggleAttribute("hidden", !seek.bot_offered);
  showWait();
}

function showWait() {
  const clock = cards.querySelector("[data-waited]");
  if (!clock || began === undefined) return;
  const seconds = Math.round((performance.now() - began) / 1000);
  clock.textContent = `· ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string | null} session */
function enter(session) {
  if (!session) return;
  playSound("turn");
  const url = `/s/${session}/`;
  const event = new CustomEvent("matched", { detail: { url }, cancelable: true });
  // Outside the tabs, leaving at once would cut the sound off.
  if (document.dispatchEvent(event)) setTimeout(() => location.assign(url), SOUND_MS);
}

cards.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (acting || !submitter || !(form instanceof HTMLFormElement)) return;
  const { post, delete: remove } = submitter.dataset;
  const fields = Object.fromEntries(new FormData(form));
  acting = true;
  enqueue(async () => {
    try {
      const reply = await api(post ?? remove ?? "", fields, post ? "POST" : "DELETE");
      // If the seek was matched, the next read opens its session.
      if (remove || !("seeking" in form.dataset)) enter(reply.session);
    } finally {
      acting = false;
      refresh();
    }
  });
});

// A hidden page's timers are held back, so the server sends it a hint when a rival begins to seek.
follow("mine", () => {
  if (document.hidden && cards.querySelector("[data-seeking]")) enqueue(renew);
  refresh();
});
document.addEventListener("blocks", refresh);
document.addEventListener("visibilitychange", refresh);
// The timer notices expiry and lost hints.
setInterval(() => (cards.firstChild || !document.hidden) && refresh(), RECHECK_MS);
setInterval(() => !pending && cards.querySelector("[data-seeking]") && enqueue(renew), RENEW_MS);
setInterval(showWait, 1000);
refresh();
