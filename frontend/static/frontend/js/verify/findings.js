/** Checks a record, and words each thing that holds, fails or cannot be known. */

import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { isReused } from "../table/seeds.js";
import { commitmentOf, firstWrongDraw, same } from "./draws.js";

/**
 * @typedef {import("/static/games/engine/board/contract.js").GameRecord} GameRecord
 * @typedef {import("/static/games/engine/board/contract.js").Witness} Witness
 * @typedef {import("../table/seeds.js").Offer} Offer
 * @typedef {import("./notebook.js").Notes} Notes
 * @typedef {{state: "holds" | "fails" | "unknown", text: string}} Finding
 */

/** @type {(text: string) => Finding} */
const holds = (text) => ({ state: "holds", text });
/** @type {(text: string) => Finding} */
const fails = (text) => ({ state: "fails", text });
/** @type {(text: string) => Finding} */
const unknown = (text) => ({ state: "unknown", text });

/**
 * The part that needs cryptography.
 * @param {GameRecord} record
 * @returns {Promise<Finding[]>}
 */
export async function recomputed({ server_seed, commitment, seeds, draws }) {
  if (!/^([0-9a-f]{2})+$/i.test(server_seed)) {
    return [fails(gettext("The record does not reveal the server’s seed."))];
  }
  const sealed =
    (await commitmentOf(server_seed)) === commitment.toLowerCase()
      ? holds(gettext("The server’s seed matches its commitment."))
      : fails(gettext("The server’s seed does not match its commitment."));
  const wrong = await firstWrongDraw(server_seed, seeds, draws);
  if (wrong) {
    const { number } = wrong;
    const text =
      wrong.why === "order"
        ? gettext("At draw %(number)s, a draw is missing, repeated or out of order.", { number })
        : gettext("Draw %(number)s is not what the seeds give.", { number });
    return [sealed, fails(text)];
  }
  if (!draws.length) return [sealed, holds(gettext("The record has no rolls or shuffles."))];
  const text = ngettext(
    "The %(count)s roll, shuffle or pick comes out the same when worked out again.",
    "All %(count)s rolls, shuffles and picks come out the same when worked out again.",
    draws.length,
  );
  return [sealed, holds(text)];
}

/**
 * The record against what this browser kept.
 * @param {GameRecord} record
 * @param {Offer | undefined} offer
 * @param {Notes} notes
 * @param {Witness | undefined} witness
 * @returns {Finding[]}
 */
export function remembered(record, offer, notes, witness) {
  const dealt =
    witness?.fits?.(record) === false
      ? [fails(gettext("The cards that were shuffled are not those of the players’ decks."))]
      : [];
  if (!offer) {
    const text = gettext(
      "This browser kept no commitment or seed from this game: you watched, played on another device, or its storage was cleared.",
    );
    return [...dealt, unknown(text)];
  }
  return [
    commitmentFinding(record, offer, notes),
    seedFinding(record, offer, notes),
    ...dealt,
    ...sightFindings(record, offer, notes, witness),
    ...playFindings(record, offer, notes),
  ];
}

/** @type {(record: GameRecord, offer: Offer, notes: Notes) => Finding} */
function commitmentFinding(record, offer, notes) {
  if (notes.switched) return fails(gettext("The server changed its commitment during the game."));
  if (offer.commitment.toLowerCase() !== record.commitment.toLowerCase()) {
    return fails(gettext("The commitment is not the one that this browser saw before play."));
  }
  return isReused(offer)
    ? fails(gettext("The server used this commitment in an earlier game, so it was no secret."))
    : holds(gettext("The commitment is the one that this browser saw before play."));
}

/** @type {(record: GameRecord, offer: Offer, notes: Notes) => Finding} */
function seedFinding({ seeds, steps, draws }, offer, notes) {
  if (!notes.seeds && !steps.length && !draws.length) {
    return holds(gettext("The game ended before any seed was used."));
  }
  if (seeds[offer.seat]?.toLowerCase() !== offer.seed) {
    return fails(
      gettext(
        "This browser’s seed was not used. If you also got ready on another device, verify there.",
      ),
    );
  }
  return notes.seeds?.length && !same(notes.seeds, seeds)
    ? fails(gettext("The players’ seeds are not those that were shown when play began."))
    : holds(gettext("This browser’s own random seed went into every draw."));
}

/** @type {(record: GameRecord, offer: Offer, notes: Notes, witness?: Witness) => Finding[]} */
function sightFindings(record, offer, { sights, retold }, witness) {
  if (!witness && !record.draws.length) return [];
  if (!witness) {
    return [unknown(gettext("This game’s board cannot compare the draws with what you saw."))];
  }
  const seen = new Map(Object.entries(sights).map(([seq, sight]) => [Number(seq), sight]));
  if (!seen.size) {
    const text = gettext("This browser has no notes of the dice or cards that you saw.");
    return record.draws.length ? [unknown(text)] : [];
  }
  if (retold || [...seen.values()].includes(null) || !witness.agrees(record, seen, offer.seat)) {
    return [fails(gettext("The dice or cards that you saw are not those in the record."))];
  }
  const steps = { seen: seen.size, all: record.steps.length + 1 };
  const text =
    steps.seen >= steps.all
      ? gettext("The dice or cards that you saw while playing match the record.")
      : gettext(
          "The dice or cards that you saw match the record. Steps noted here: %(seen)s of %(all)s.",
          steps,
        );
  return [holds(text)];
}

/** @type {(record: GameRecord, offer: Offer, notes: Notes) => Finding[]} */
function playFindings({ steps, outcome }, { seat }, notes) {
  const findings = [];
  const moves = Object.entries(notes.moves);
  const isRecorded = (/** @type {[string, unknown]} */ [after, move]) => {
    const step = steps.find((each, index) => index >= Number(after) && each.seat === seat);
    // The clock, or the end of the game, may have come before the move did.
    return step?.cause !== "move" || step.stand_in || same(step.move, move);
  };
  if (moves.length && steps.length) {
    findings.push(
      moves.every(isRecorded)
        ? holds(gettext("The moves that you made here are recorded as you made them."))
        : fails(gettext("A move of yours is not recorded as you made it.")),
    );
  }
  if (notes.outcome) {
    findings.push(
      same(notes.outcome, outcome)
        ? holds(gettext("The result is the one that you saw."))
        : fails(gettext("The result is not the one that you saw.")),
    );
  }
  return findings;
}
