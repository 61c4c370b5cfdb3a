/** The count on the installed app's icon, and the notifications that the system is showing. */

/**
 * @param {number} count Of unread notifications. At zero, the system's own are closed too.
 * @param {string | null} table The id of the session that the user is looking at.
 */
export async function showAppBadge(count, table) {
  navigator.setAppBadge?.(count).catch(() => {});
  // Chromium can lose a notification that arrives while they are listed, so list them only to
  // close some.
  if (count > 0 && table === null) return;
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => null);
  // An iPhone has notifications only in the installed app.
  for (const shown of (await registration?.getNotifications?.()) ?? []) {
    if (count === 0 || shown.tag === `/s/${table}/`) shown.close();
  }
}
