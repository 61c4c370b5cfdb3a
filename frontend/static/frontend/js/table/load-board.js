/** Loads a game's board, and nothing that only other boards need. */

import { loadStylesheet, stylesheetsLoaded } from "/static/games/engine/board/stylesheets.js";

/**
 * @param {string} folder
 * @param {import("/static/games/engine/board/layout/types.js").Layout | null} [layout] With one,
 *   the folder is the engine's.
 * @returns {Promise<import("./stage.js").BoardModule>} Once its stylesheets are there too.
 */
export async function loadBoard(folder, layout) {
  if (layout) return (await import(`${folder}layout/board.js`)).load(layout);
  loadStylesheet(`${folder}board.css`);
  const board = await import(`${folder}board.js`);
  await stylesheetsLoaded();
  return board;
}
