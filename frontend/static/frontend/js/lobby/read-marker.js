/** Stores how far a player of a slow game has read its chat, for their next visit on any device. */

import { api } from "../api.js";

/** A chat that is on the screen only while the page is being laid out has not been read. */
const READING_MS = 1000;

export class ReadMarker {
  #sessionId;
  #readUntil;
  #isBeingRead;
  #timer;
  /** @type {Set<number>} */
  #unread = new Set();

  /**
   * @param {string} sessionId
   * @param {number} readUntil The id of the last message that the player has read.
   * @param {() => boolean} isBeingRead
   */
  constructor(sessionId, readUntil, isBeingRead) {
    this.#sessionId = sessionId;
    this.#readUntil = readUntil;
    this.#isBeingRead = isBeingRead;
    this.#timer = setInterval(() => this.#storeIfRead(), READING_MS);
  }

  get unread() {
    return this.#unread.size;
  }

  /**
   * @param {number} id Of another person's message that is now shown.
   * @returns {boolean} Whether it is new to the player.
   */
  note(id) {
    if (id > this.#readUntil) this.#unread.add(id);
    return id > this.#readUntil;
  }

  stop() {
    clearInterval(this.#timer);
  }

  #storeIfRead() {
    if (!this.#unread.size || !this.#isBeingRead()) return;
    this.#readUntil = Math.max(...this.#unread);
    this.#unread.clear();
    // After a failure, the next visit only marks these messages as new again.
    api(`sessions/${this.#sessionId}/seen/`, { message_id: this.#readUntil }).catch(() => {});
  }
}
