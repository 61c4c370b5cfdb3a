/** The bell in the masthead: its count, and the list that it opens. */

import "./push-switch.js";
import { setText } from "/static/games/engine/board/dom.js";
import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { api } from "../api.js";
import { follow, tellLobby } from "../lobby/lobby-socket.js";
import { openDialog } from "../table/dialogs.js";
import { showAppBadge } from "./badge.js";
import { lookingAt, onLookingChanged } from "./looking.js";
import { noteServerSubscription } from "./push.js";

const MAX_COUNT_SHOWN = 99;
const REPLY_TIMEOUT_MS = 10000;

/** @type {HTMLAnchorElement | null} */
const bell = document.querySelector("[data-bell]");

// One report is under way at a time, so that a burst of news stays within the socket's rate limit.
let isAwaitingReply = false;
let isOutdated = false;

/** The server marks the table that is looked at as read, and replies with the count. */
function report() {
  isOutdated = isAwaitingReply;
  if (isAwaitingReply) return;
  isAwaitingReply = true;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  tellLobby({ type: "looking", at: lookingAt(), time_zone: timeZone });
}

/** @param {number} count */
function showCount(count) {
  void showAppBadge(count, lookingAt());
  const figure = bell?.querySelector("b");
  if (!bell || !figure) return;
  figure.hidden = count === 0;
  setText(figure, count > MAX_COUNT_SHOWN ? `${MAX_COUNT_SHOWN}+` : String(count));
  bell.ariaLabel = count
    ? ngettext("%(count)s unread notification", "%(count)s unread notifications", count)
    : gettext("Notifications");
}

/** @param {HTMLElement} list Only what it shows is marked, and not what has arrived since. */
function markRead(list) {
  // If this fails the count stays, and opening the list again clears it.
  api("notifications/read/", { up_to: Number(list.dataset.inbox) }).catch(() => {});
}

/** @param {string} address The page that has the list, which is loaded whole if this fails. */
async function openList(address) {
  const list = await fetch(address, { signal: AbortSignal.timeout(REPLY_TIMEOUT_MS) })
    .then((response) => response.text())
    .then((html) => new DOMParser().parseFromString(html, "text/html").querySelector(".inbox"))
    .catch(() => null);
  if (!(list instanceof HTMLElement)) return location.assign(address);
  // A double click opens one.
  if (document.querySelector("dialog .inbox")) return;
  const dialog = openDialog(document.body, gettext("Notifications"), list);
  for (const link of list.querySelectorAll("a")) link.onclick = () => dialog.close();
  markRead(list);
}

follow("notifications", (message) => {
  if (message.type !== "changed") isAwaitingReply = false;
  if (message.type !== "unread") return report();
  showCount(message.count);
  noteServerSubscription(message.is_subscribed);
  if (isOutdated) report();
});
onLookingChanged(report);

bell?.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void openList(bell.href);
});

const ownPage = document.querySelector("main .inbox");
if (ownPage instanceof HTMLElement) markRead(ownPage);
