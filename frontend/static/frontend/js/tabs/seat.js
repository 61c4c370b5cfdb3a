/** Keeps a player present at a table from a page that does not show it, such as History. */

import { gettext } from "/static/games/engine/board/i18n.js";
import { Connection } from "../session/connection.js";
import { questionFor } from "../table/agreements/words.js";

/**
 * @param {import("./outside.js").TurnAlert} turnAlert
 * @param {(question: string) => void} asked Told what awaits the player's answer, or "" for nothing.
 * @returns {() => void} Disconnects.
 */
export function keepSeat({ id, seat, players }, asked) {
  const ignore = () => {};
  /** @param {any} news */
  const message = (news) => {
    if (news.type === "welcome") asked("");
    if (news.type !== "agreements") return;
    const isHeld = news.stand_ins.includes(seat);
    asked(
      isHeld ? gettext("A bot is playing for you.") : questionFor(seat, news.proposals, players),
    );
  };
  const connection = new Connection(
    { sessionId: id, players, isInBackground: true },
    { message, frame: ignore, lost: ignore, garbled: ignore, unsent: ignore, refused: ignore },
  );
  return () => connection.close();
}
