/** Stores what this browser saw during a game, so that Verify can compare it with the record. */

import { offerIn } from "../session/seeds.js";
import { forBoard } from "../session/takebacks.js";
import { forget, recall, remember } from "../storage.js";

const MAX_SESSIONS = 50;
/** At this many characters the notes stop growing, so that one game cannot fill the storage. */
const MAX_NOTES_LENGTH = 80_000;

/**
 * @typedef {object} Notes
 * @property {Record<number, unknown>} sights By step: what the board's witness made of it.
 * @property {Record<number, unknown>} moves The player's own, by the step that each followed.
 * @property {Record<number, string[]>} [entered] For a move from a form, the fields filled in.
 * @property {string[]} [seeds]
 * @property {import("/static/games/engine/board/contract.js").Outcome} [outcome]
 * @property {boolean} [switched] The commitment changed after play had begun.
 * @property {boolean} [retold] A step was shown twice, with different dice or cards.
 */

/**
 * @param {string} session
 * @returns {Notes}
 */
export function notesOn(session) {
  return recall(`seen:${session}`, { sights: {}, moves: {} });
}

export class Observations {
  #session;
  #witness;
  #commitment = "";
  #seq = -1;
  /** @type {{prompt: unknown, move: unknown, after: number, entered: string[]} | null} */
  #sent = null;
  /** @type {((notes: Notes) => void)[]} */
  #unwritten = [];

  /**
   * @param {string} session
   * @param {import("/static/games/engine/board/contract.js").Witness} [witness]
   */
  constructor(session, witness) {
    this.#session = session;
    this.#witness = witness;
  }

  /** @param {string} commitment */
  welcomed(commitment) {
    this.#commitment = commitment;
    if (notesOn(this.#session).seeds) this.#checkCommitment();
  }

  /**
   * @param {unknown} prompt
   * @param {unknown} move
   * @param {import("/static/games/engine/board/contract.js").Prompt["form"]} [form] The prompt's.
   */
  moved(prompt, move, form = {}) {
    const fields = Object.keys(form);
    const isFromForm = fields.every((field) => field in Object(move));
    const entered = isFromForm ? fields.filter((field) => form[field].type !== "fixed") : [];
    this.#sent = { prompt, move, after: this.#seq, entered };
  }

  /** The last move did not count, though a frame may have seemed to answer it. */
  refused() {
    const after = this.#sent?.after;
    this.#sent = null;
    if (after !== undefined) this.#write((notes) => delete notes.moves[after]);
  }

  /** @param {import("../session/connection.js").LiveFrame} frame */
  saw(frame) {
    const offer = offerIn(this.#session);
    if (!offer) return;
    this.#checkCommitment();
    const { seq } = frame;
    this.#seq = seq;
    const sent = this.#sent?.prompt === frame.prompt?.id ? null : this.#sent;
    const sight = this.#sight(frame, offer.seat);
    this.#write((notes) => {
      notes.seeds ??= frame.seeds ?? [];
      notes.outcome ??= frame.outcome ?? undefined;
      if (sent) notes.moves[sent.after] = sent.move;
      if (sent?.entered.length) notes.entered = { ...notes.entered, [sent.after]: sent.entered };
      if (sight === undefined) return;
      notes.sights[seq] ??= sight;
      if (JSON.stringify(notes.sights[seq]) !== JSON.stringify(sight)) notes.retold = true;
    });
  }

  /**
   * @param {import("../session/connection.js").LiveFrame} frame
   * @param {number} seat
   */
  #sight(frame, seat) {
    try {
      return this.#witness?.see(forBoard(frame), seat);
    } catch {
      // An external server may send any shape. A sight that is null is compared with nothing.
      return null;
    }
  }

  #checkCommitment() {
    if (offerIn(this.#session)?.commitment === this.#commitment) return;
    this.#write((notes) => {
      notes.switched = true;
    });
  }

  /**
   * Frames come in bursts after a reload, so changes are gathered. They are made to what is
   * stored at that moment, since another window may show the same table.
   * @param {(notes: Notes) => void} change
   */
  #write(change) {
    if (this.#unwritten.push(change) === 1) setTimeout(() => this.#flush());
  }

  #flush() {
    const session = this.#session;
    const changes = this.#unwritten.splice(0);
    if (!offerIn(session)) return;
    const notes = notesOn(session);
    const { sights, moves } = structuredClone(notes);
    for (const change of changes) change(notes);
    const isFull = JSON.stringify(notes).length > MAX_NOTES_LENGTH;
    const kept = recall("seen", /** @type {string[]} */ ([]));
    if (!kept.includes(session)) {
      for (const old of kept.splice(0, kept.length + 1 - MAX_SESSIONS)) forget(`seen:${old}`);
      remember("seen", [...kept, session]);
    }
    remember(`seen:${session}`, isFull ? { ...notes, sights, moves } : notes);
  }
}
