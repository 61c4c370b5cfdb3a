/**
 * This browser's push subscription. The wish for one is stored with the user's other data, so it
 * ends when they log out.
 */

import { api } from "../api.js";
import { forget, recall, remember } from "../storage.js";

/** @typedef {"insecure" | "uninstalled" | "unsupported" | "denied" | "off" | "on"} PushState */

let hasRenewed = false;

/** @returns {PushState} */
export function pushState() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in globalThis && "Notification" in globalThis)) {
    // Only Safari has this property, and an iPhone or an iPad has push only in an installed app.
    const { standalone, maxTouchPoints } = /** @type {any} */ (navigator);
    return standalone === false && maxTouchPoints > 0 ? "uninstalled" : "unsupported";
  }
  if (Notification.permission === "denied") return "denied";
  return Notification.permission === "granted" && recall("push", false) ? "on" : "off";
}

/** Call this from a press, since browsers ask for permission only then. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return;
  await subscribe();
  remember("push", true);
}

export async function turnOff() {
  forget("push");
  await api("push/subscriptions/", {}, "DELETE");
  await dropUnwantedSubscription();
}

export async function dropUnwantedSubscription() {
  const registration = await navigator.serviceWorker?.getRegistration();
  const subscription = await registration?.pushManager?.getSubscription();
  if (!recall("push", false)) await subscription?.unsubscribe();
}

/**
 * The server drops a subscription that has expired, and all of them when a password changes.
 * @param {boolean} isSubscribed Whether it has one for this login.
 */
export function noteServerSubscription(isSubscribed) {
  if (isSubscribed || hasRenewed || pushState() !== "on") return;
  // After a failure, the next page tries again.
  subscribe().catch(() => {});
}

async function subscribe() {
  hasRenewed = true;
  const [{ pushManager }, { key }] = await Promise.all([
    navigator.serviceWorker.ready,
    api("push/key/"),
  ]);
  // An earlier subscription may be dead, or be for the key of a site that was set up anew.
  await (await pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  await api("push/subscriptions/", (await pushManager.subscribe(options)).toJSON());
}
