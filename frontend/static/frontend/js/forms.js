/**
 * Behaviour that all forms share. A double click sends a form once. A button with `data-confirm`
 * asks that question first, with `data-confirm-detail` as the explanation.
 */

/** After this long without a new page, the answer is taken to be lost or to be a download. */
const RESEND_AFTER_MS = 3000;

/** @type {WeakMap<HTMLFormElement, number>} */
const sentAt = new WeakMap();
let lastSentAt = -Infinity;
/** @type {HTMLElement | null} */
let confirmed = null;

/** Whether the browser is probably waiting for the page that answers a form. */
export function isSubmitting() {
  return performance.now() - lastSentAt < RESEND_AFTER_MS;
}

// Listen in the capture phase, so that no other listener acts on a submission that is held back.
addEventListener("submit", holdBack, { capture: true });

// This runs after the page's own listeners. One that sends the form itself must also guard it
// itself.
addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  if (defaultPrevented || !(form instanceof HTMLFormElement)) return;
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (method !== "post" || submitter?.hasAttribute("data-download")) return;
  lastSentAt = performance.now();
  sentAt.set(form, lastSentAt);
});

/** @param {SubmitEvent} event */
function holdBack(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  const isRepeat = performance.now() - (sentAt.get(form) ?? -Infinity) < RESEND_AFTER_MS;
  const mustAsk = submitter?.dataset.confirm && submitter !== confirmed;
  if (!isRepeat && !mustAsk) return;
  event.preventDefault();
  event.stopPropagation();
  if (!isRepeat && submitter) void ask(form, submitter);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} button
 */
async function ask(form, button) {
  const { confirmAction } = await import("./confirm.js");
  const { confirm = "", confirmDetail = "" } = button.dataset;
  const label = button.textContent?.trim() || (button.ariaLabel ?? "");
  confirmAction(confirm, confirmDetail, label, () => {
    // A live page may have redrawn the button while the question was open.
    const current = button.id ? document.getElementById(button.id) : button;
    if (!current?.isConnected || current.dataset.confirm !== confirm) return;
    confirmed = current;
    form.requestSubmit(current);
    confirmed = null;
  });
}
