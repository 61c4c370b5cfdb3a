/** The list of decks. */

import { cardFace } from "/static/games/skirmish/board/card/card.js";
import { enableDialogs } from "./page.js";

enableDialogs();
for (const place of document.querySelectorAll("[data-face]")) {
  place.append(cardFace({ name: place.getAttribute("data-face") ?? "" }));
}
