/** Reads shortcuts in the same way on every keyboard layout. */

/** What a layout for another script types, such as Russian "з". Accented Latin letters are not. */
const OTHER_SCRIPT = /^[^\p{ASCII}\p{Script=Latin}]+$/u;

/**
 * The Latin letter or digit that a key press stands for.
 *
 * A key that types one stands for it, wherever the layout has put it, as in Dvorak. Where a layout
 * has no Latin letters (Russian) or needs Shift for digits (AZERTY), a key stands for what it would
 * type on a US keyboard, which is usually printed on it too.
 * @param {KeyboardEvent} event
 * @returns {string | null} A capital letter or a digit, or null for any other key.
 */
export function shortcut({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  if (/^Digit\d$/.test(code)) return code.slice(-1);
  // An input method, such as one for Chinese, reports every letter as "Process".
  const typesNoLatin = key === "Process" || OTHER_SCRIPT.test(key);
  return typesNoLatin && /^Key[A-Z]$/.test(code) ? code.slice(-1) : null;
}
