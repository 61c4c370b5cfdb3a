/** A Node module hook that resolves the site's /static/ imports to the files in this checkout. */

const ROOT = new URL("../../../../", import.meta.url);
const FOLDERS = { "/static/games/": "games/", "/static/frontend/": "frontend/static/frontend/" };

export function resolve(specifier, context, nextResolve) {
  for (const [prefix, folder] of Object.entries(FOLDERS)) {
    if (specifier.startsWith(prefix)) {
      return nextResolve(new URL(specifier.replace(prefix, folder), ROOT).href, context);
    }
  }
  return nextResolve(specifier, context);
}
