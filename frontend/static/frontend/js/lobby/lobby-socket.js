/**
 * The page's one socket to the lobby. The topics are `list`, `list:GAME`, `mine`, `site`,
 * `notifications`, `session:ID` and `chat:ROOM`. A listener hears `following` once its topic is
 * subscribed, and again after each reconnect: reading then catches whatever happened before.
 */

import { isSubmitting } from "../forms.js";
import { ReconnectingSocket } from "../socket.js";

const PING_AFTER_MS = 20000;
/** Another tab that has changed the password is about to receive the new cookie. */
const RELOAD_AFTER_MS = 1000;

/** @typedef {{topic: string, listener: (message: any) => void, told: boolean}} Follower */

/** @type {Set<Follower>} */
const followers = new Set();
/** @type {Set<(online: boolean) => void>} */
const watchers = new Set();
/** @type {ReconnectingSocket | undefined} */
let link;
/** @type {any} The server sends the list only when it changes, so a late listener gets this. */
let list;
let sending = false;
/** @type {Promise<unknown>} */
let mayOpen = Promise.resolve();

/**
 * @param {string} topic
 * @param {(message: any) => void} listener
 * @returns {() => void} Stops following.
 */
export function follow(topic, listener) {
  const follower = { topic, listener, told: false };
  followers.add(follower);
  link ??= open();
  sendSoon();
  return () => {
    followers.delete(follower);
    sendSoon();
  };
}

/** @param {object} message Dropped while there is no connection. */
export function tellLobby(message) {
  link?.send(message);
}

/** @param {(online: boolean) => void} listener */
export function onConnection(listener) {
  watchers.add(listener);
}

/**
 * A browser opens one socket at a time, so this one lets a table's go first.
 * @param {Promise<unknown>} mounted Settles once the table has set the timer that opens its socket.
 */
export function openAfter(mounted) {
  mayOpen = Promise.allSettled([mounted]).then(() => new Promise((done) => setTimeout(done)));
}

function open() {
  return new ReconnectingSocket({
    address: () => mayOpen.then(() => `/ws/lobby/?language=${document.documentElement.lang}`),
    pingAfterMs: PING_AFTER_MS,
    opened: () => {
      for (const follower of followers) follower.told = false;
      sendSoon();
    },
    lost: () => {
      for (const watcher of watchers) watcher(false);
    },
    received,
  });
}

function sendSoon() {
  if (sending) return;
  sending = true;
  queueMicrotask(() => {
    sending = false;
    const topics = new Set([...followers].map((follower) => follower.topic));
    if (!topics.has(list?.topic)) list = undefined;
    link?.send({ type: "follow", topics: [...topics] });
  });
}

/** @param {any} message */
function received(message) {
  // After the reload, the ban page or the login page says why.
  if (["banned", "private_site"].includes(message.code)) location.reload();
  if (message.code === "logged_out") {
    setTimeout(() => isSubmitting() || location.reload(), RELOAD_AFTER_MS);
  }
  for (const watcher of watchers) watcher(true);
  if (message.type === "list") list = message;
  for (const follower of [...followers]) {
    if (follower.topic === message.topic) follower.listener(message);
    else if (!follower.told && message.topics?.includes(follower.topic)) {
      follower.told = true;
      follower.listener({ type: "following", topic: follower.topic, version: message.version });
      if (follower.topic === list?.topic) follower.listener(list);
    }
  }
}
