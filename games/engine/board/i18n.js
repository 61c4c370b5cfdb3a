/** Translation, through the catalogue that the page loads from Django. */

/** @returns {any} */
const catalogue = () => /** @type {any} */ (globalThis).django;

/**
 * Translates a message and fills in its `%(name)s` placeholders.
 * @param {string} message
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function gettext(message, values = {}) {
  return fillIn(catalogue()?.gettext(message) ?? message, values);
}

/**
 * Translates a message that depends on a number, which fills `%(count)s`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function ngettext(singular, plural, count, values = {}) {
  const english = count === 1 ? singular : plural;
  return fillIn(catalogue()?.ngettext(singular, plural, count) ?? english, { count, ...values });
}

/**
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
function fillIn(text, values) {
  return text.replace(/%\((\w+)\)s/g, (whole, name) => String(values[name] ?? whole));
}
