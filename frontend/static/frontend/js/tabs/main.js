/** Starts the shell, and hands it the page's links, forms, history and keyboard. */

import "../app/upgrade.js";
import "../lobby/chat.js";
import "../lobby/clock-fields.js";
import "../lobby/ratings.js";
import "../lobby/rematch.js";
import "../lobby/rules.js";
import "../lobby/seed.js";
import "../lobby/server-browser.js";
import "../tournaments/countdown.js";
import { follow, onConnection, openAfter } from "../lobby/lobby-socket.js";
import { refreshNotices } from "../lobby/notices.js";
import { readPage, tabIdOf } from "./pages.js";
import { Shell } from "./shell.js";
import { storedTabs } from "./stored.js";

const SUBMIT_TIMEOUT_MS = 20000;
const NOTICES_TIMEOUT_MS = 3000;

const shell = new Shell(
  /** @type {import("./pages.js").Page} */ (readPage(document, location)),
  JSON.parse(document.getElementById("open-tabs")?.textContent ?? "[]"),
);
openAfter(shell.active.mounted);

const addStoredTabs = async () => shell.add((await storedTabs()) ?? []);
if (shell.signedIn) follow("mine", addStoredTabs);
if (shell.signedIn) follow("mine", refreshNotices);
// Every open page gets this hint at once, so each waits a random time before its request.
follow("site", () => setTimeout(refreshNotices, Math.random() * NOTICES_TIMEOUT_MS));
document.addEventListener("visibilitychange", () => document.hidden || addStoredTabs());

onConnection((online) => {
  document.querySelector("[data-offline]")?.toggleAttribute("hidden", online);
});

history.scrollRestoration = "manual";
addEventListener("popstate", () => shell.open(new URL(location.href), { record: false }));

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.defaultPrevented || link.target || link.hash) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const url = new URL(link.href);
  if (!tabIdOf(url)) return;
  event.preventDefault();
  void shell.open(url);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const tab = shell.tabAround(form);
  if (!tab || event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  if (form.method !== "post") return;
  if (!shell.signedIn) {
    // The answer may sign the visitor in, which changes every pane, so the browser loads it whole.
    tab.submitting = true;
    setTimeout(() => {
      tab.submitting = false;
    }, SUBMIT_TIMEOUT_MS);
    return;
  }
  event.preventDefault();
  if (tab.submitting) return;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? tab.url;
  const fields = [...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]);
  void shell.submit(tab, action, new URLSearchParams(fields));
});

// The server triggers this htmx event when a pane shows a screen that no longer applies.
document.addEventListener("outdated", ({ target }) => {
  const tab = shell.tabAround(target);
  if (tab) void shell.refresh(tab);
});

document.addEventListener("moveon", (event) => {
  const tab = shell.tabAround(event.target);
  if (!tab) return;
  event.preventDefault();
  void shell.replace(tab, /** @type {CustomEvent} */ (event).detail.url);
});

document.addEventListener("matched", (event) => {
  event.preventDefault();
  void shell.open(new URL(/** @type {CustomEvent} */ (event).detail.url, location.href));
});

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest("input, textarea, select, body > dialog, .tray")) return;
  // These keys belong to a focused control of the page, whatever the board would do with them.
  const presses = event.key === "Enter" || event.key === " ";
  if (presses && target.closest("a, button, summary") && !target.closest(".table-board")) return;
  if (shell.active.table?.key(event)) event.preventDefault();
});
