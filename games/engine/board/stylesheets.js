/** Adds stylesheets to the page, each once. */

import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/**
 * A stylesheet that fails to load is tried again the next time that it is asked for.
 * @param {string | URL} address
 */
export function loadStylesheet(address) {
  const href = String(address);
  if (stylesheets.has(href)) return;
  const loading = new Promise((resolve) => {
    const onerror = () => resolve(stylesheets.delete(href));
    document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror }));
  });
  stylesheets.set(href, loading);
}

/** Settles once every stylesheet asked for so far has loaded or failed. */
export function stylesheetsLoaded() {
  return Promise.all(stylesheets.values());
}
