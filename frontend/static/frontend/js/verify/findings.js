/**
 * Checks a record, and describes each finding: it holds, it fails or it cannot be known. A finding
 * fails only if no honest game could have led to it. A player may have a table open on two devices,
 * and an external server may leave any part out of its record.
 */

import { gettext, ngettext } from "/static/games/engine/board/i18n.js";
import { isReused } from "../session/seeds.js";
import { commitmentOf, firstWrongDraw, same } from "./draws.js";

/**
 * @typedef {import("/static/games/engine/board/contract.js").GameRecord} GameRecord
 * @typedef {import("/static/games/engine/board/contract.js").Witness} Witness
 * @typedef {import("../session/seeds.js").Offer} Offer
 * @typedef {import("./observations.js").Notes} Notes
 * @typedef {{state: "holds" | "fails" | "unknown", text: string}} Finding
 */

/** @type {(text: string) => Finding} */
const holds = (text) => ({ state: "holds", text });
/** @type {(text: string) => Finding} */
const fails = (text) => ({ state: "fails", text });
/** @type {(text: string) => Finding} */
const unknown = (text) => ({ state: "unknown", text });

/**
 * Whether a record has all that it takes to work its draws out again.
 * @param {GameRecord} record
 */
export function revealsSeeds({ server_seed, commitment, seeds, draws }) {
  return Boolean(server_seed && commitment) && (seeds.length > 0 || !draws.length);
}

/**
 * Checks the commitment and recomputes the draws. Only this part needs cryptography.
 * @param {GameRecord} record
 * @returns {Promise<Finding[]>}
 */
export async function recomputed(record) {
  const { server_seed, commitment, seeds, draws } = record;
  if (!revealsSeeds(record)) {
    return [unknown(gettext("The record leaves out the seeds or the commitment."))];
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
 * Compares the record with what this browser stored during the game.
 * @param {GameRecord} record
 * @param {Offer | undefined} offer
 * @param {Notes} notes
 * @param {Witness | undefined} witness
 * @returns {Finding[]}
 */
export function remembered(record, offer, notes, witness) {
  const dealt = dealFindings(record, witness);
  if (!offer) {
    const text = gettext(
      "This browser kept no commitment or seed from this game: you watched, played on another device, or its storage was cleared.",
    );
    return [...dealt, unknown(text)];
  }
  return [
    commitmentFinding(record, offer, notes),
    ...seedFindings(record, offer, notes),
    ...dealt,
    ...sightFindings(record, offer, notes, witness),
    ...playFindings(record, offer, notes),
  ];
}

/**
 * What can be said of a slow game that began without the viewer's seed.
 * @param {GameRecord} record
 * @param {boolean} isPlayer
 * @param {Witness | undefined} witness
 * @returns {Finding[]}
 */
export function unseeded(record, isPlayer, witness) {
  const text = isPlayer
    ? gettext("This game began before you could send a seed, so none of yours is in it.")
    : gettext("This game began before its players could send seeds, so none of theirs is in it.");
  return [...dealFindings(record, witness), unknown(text)];
}

/** @type {(record: GameRecord, witness: Witness | undefined) => Finding[]} */
function dealFindings(record, witness) {
  return witness?.fits?.(record) === false
    ? [fails(gettext("The cards that were shuffled are not those that the game is played with."))]
    : [];
}

/** @type {(record: GameRecord, offer: Offer) => boolean} */
const wasUsed = ({ seeds }, { seat, seed }) => seeds[seat]?.toLowerCase() === seed;

/** @type {(record: GameRecord, offer: Offer, notes: Notes) => Finding} */
function commitmentFinding(record, offer, notes) {
  if (!offer.commitment || !record.commitment) {
    return unknown(gettext("There is no commitment to compare."));
  }
  // A server that restarts before play makes a new commitment, which another device may answer.
  const differs = wasUsed(record, offer) ? fails : unknown;
  if (offer.commitment.toLowerCase() !== record.commitment.toLowerCase()) {
    return differs(gettext("The commitment is not the one that this browser saw before play."));
  }
  if (notes.switched) return fails(gettext("The server changed its commitment during the game."));
  return record.draws.length && isReused(offer)
    ? fails(gettext("The server used this commitment in an earlier game, so it was no secret."))
    : holds(gettext("The commitment is the one that this browser saw before play."));
}

/** @type {(record: GameRecord, offer: Offer, notes: Notes) => Finding[]} */
function seedFindings(record, offer, notes) {
  const { seeds, steps, draws } = record;
  if (!notes.seeds && !steps.length && !draws.length) {
    return [holds(gettext("The game ended before any seed was used."))];
  }
  if (!seeds.length) return [];
  if (notes.seeds?.length && !same(notes.seeds, seeds)) {
    return [fails(gettext("The players’ seeds are not those that were shown when play began."))];
  }
  if (wasUsed(record, offer)) {
    return [holds(gettext("This browser’s own random seed went into every draw."))];
  }
  const text = gettext(
    "This browser’s seed was not used. If you also got ready on another device, verify there.",
  );
  return [unknown(text)];
}

/** @type {(record: GameRecord, offer: Offer, notes: Notes, witness?: Witness) => Finding[]} */
function sightFindings(record, offer, { sights, retold }, witness) {
  if (!witness && !record.draws.length) return [];
  // An entry is null if the board could not read that frame.
  if (!witness || Object.values(sights).includes(null)) {
    return [unknown(gettext("This game’s board cannot compare the draws with what you saw."))];
  }
  const seen = new Map(Object.entries(sights).map(([seq, sight]) => [Number(seq), sight]));
  if (!seen.size) {
    const text = gettext("This browser has no notes of the dice or cards that you saw.");
    return record.draws.length ? [unknown(text)] : [];
  }
  if (!record.draws.length || (!record.steps.length && Math.max(...seen.keys()) > 0)) {
    return [unknown(gettext("The record leaves out the draws or the steps."))];
  }
  if (retold || !witness.agrees(record, seen, offer.seat)) {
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

/**
 * Text from a form is stored trimmed, and a field that has its default may be left out.
 * @type {(entered: any, stored: unknown) => boolean}
 */
function isStoredAs(entered, stored) {
  const value = typeof entered === "string" ? entered.trim() : entered;
  return stored === undefined ? !value?.length : same(value, stored);
}

/** @type {(record: GameRecord, offer: Offer, notes: Notes) => Finding[]} */
function playFindings({ steps, outcome }, { seat }, notes) {
  const findings = [];
  const moves = Object.entries(notes.moves);
  const isRecorded = (/** @type {[string, unknown]} */ [after, move]) => {
    const step = steps.find((each, index) => index >= Number(after) && each.seat === seat);
    // The clock, or the end of the game, may have come before the move did.
    if (step?.cause !== "move" || step.stand_in || same(step.move, move)) return true;
    const [sent, stored] = [Object(move), Object(step.move)];
    const entered = notes.entered?.[Number(after)];
    return entered?.every((field) => isStoredAs(sent[field], stored[field])) ?? false;
  };
  if (moves.length && steps.length) {
    findings.push(
      moves.every(isRecorded)
        ? holds(gettext("The moves that you made here are recorded as you made them."))
        : unknown(
            gettext(
              "A move that you made here is not in the record. That happens if you also moved on another device.",
            ),
          ),
    );
  }
  if (notes.outcome) {
    findings.push(
      isOutcomeSeen(notes.outcome, outcome, steps)
        ? holds(gettext("The result is the one that you saw."))
        : fails(gettext("The result is not the one that you saw.")),
    );
  }
  return findings;
}

/**
 * The lobby may shorten the reason, and marks a forfeit as a loss where a server did not. Notes or
 * a record from 0.1.0 have no results.
 * @param {NonNullable<Notes["outcome"]>} seen
 * @param {GameRecord["outcome"]} recorded
 * @param {GameRecord["steps"]} steps
 */
function isOutcomeSeen(seen, recorded, steps) {
  if (!recorded || !same(seen.ranks, recorded.ranks)) return false;
  if (!seen.results || !recorded.results) return true;
  const forfeited = steps.filter(({ cause }) => cause === "forfeit").map(({ seat }) => seat);
  return recorded.results.every(
    (result, seat) =>
      result === seen.results?.[seat] || (result === "lost" && forfeited.includes(seat)),
  );
}
