/** One session's game socket: tickets, resuming, and sending again what was not acknowledged. */

import { gettext } from "/static/games/engine/board/i18n.js";
import { csrfToken } from "../api.js";
import { isAllowedByPolicy, originOf, reloadFor } from "../csp-origins.js";
import { ReconnectingSocket } from "../socket.js";
import { checked } from "./messages.js";

const TICKET_TIMEOUT_MS = 5000;

/**
 * @typedef {import("/static/games/engine/board/contract.js").Frame
 *   & {clocks: Record<string, number>, banks?: Record<string, number>, seeds?: string[],
 *   can_undo?: boolean, isBrief?: boolean}} LiveFrame A brief one has its events and no view.
 * @typedef {{url: string, ticket: string}} Ticket
 */

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} message Everything but frames.
 * @property {(frame: LiveFrame, kind: "history" | "live" | "repeat") => void} frame History
 *   happened while the viewer was away; a repeat was seen before and brings new clocks.
 * @property {() => void} lost
 * @property {() => void} garbled A message was malformed, and is ignored.
 * @property {() => void} unsent What was given to `sendIfConnected` has not reached the server.
 * @property {(message: string | undefined) => void} refused The lobby will give no ticket.
 */

export class Connection {
  #sessionId;
  #seats;
  #listener;
  #socket;
  #url = "";
  /** @type {{ticket: string} | {resume: string} | null} */
  #credential = null;
  #welcomed = false;
  #commitment = "";
  #seq = -1;
  #historyUntil = -1;
  /**
   * True if play has begun but the welcome gave no step number. The next frame is then the current
   * one.
   */
  #nextFrameIsCurrent = false;
  #wasBehind = false;
  /** @type {Map<string, Record<string, unknown>>} What is still unanswered, by type. */
  #outbox = new Map();
  #awaitsAnswer = false;
  #isInBackground;
  #firstTicket;
  #isBrief;

  /**
   * @param {object} session
   * @param {string} session.sessionId
   * @param {unknown[]} session.players
   * @param {Ticket | null} [session.ticket] One that came with the page saves a round trip.
   * @param {boolean} [session.isBrief] Whether missed frames are wanted for their events alone.
   * @param {boolean} [session.isInBackground] Such a connection asks for no missed frames, and
   *   never reloads the page.
   * @param {Listener} listener
   */
  constructor({ sessionId, players, ticket, isBrief = false, isInBackground = false }, listener) {
    this.#firstTicket = ticket;
    this.#isBrief = isBrief;
    this.#isInBackground = isInBackground;
    this.#seats = players.length;
    this.#sessionId = sessionId;
    this.#listener = listener;
    this.#socket = new ReconnectingSocket({
      address: () => this.#address(),
      opened: () => {
        const preferences = {
          presence: true,
          since: isInBackground ? undefined : this.#seq,
          brief: isBrief || undefined,
          language: document.documentElement.lang,
        };
        this.#socket.send({ type: "hello", ...this.#credential, ...preferences });
      },
      received: (message) => this.#receive(checked(message, this.#seats)),
      garbled: listener.garbled,
      lost: () => {
        if (this.#awaitsAnswer) listener.unsent();
        this.#welcomed = this.#awaitsAnswer = false;
        listener.lost();
      },
    });
  }

  /** @returns {boolean} Whether all the missed frames have arrived. */
  get caughtUp() {
    return this.#seq >= this.#historyUntil;
  }

  /** @returns {boolean} */
  get welcomed() {
    return this.#welcomed;
  }

  /** @returns {unknown} The id of the prompt whose move awaits its answer, if one does. */
  get pendingPromptId() {
    return this.#outbox.get("move")?.prompt;
  }

  /**
   * Sends now, and again after each reconnect until it is answered. The server ignores repeats.
   * @param {{type: "ready" | "move" | "resign" | "reading"} & Record<string, unknown>} message
   */
  send(message) {
    this.#outbox.set(message.type, message);
    if (this.#welcomed) this.#socket.send(message);
  }

  /**
   * Sends now or not at all, because after a reconnect the message might answer a different
   * proposal.
   * @param {Record<string, unknown>} message
   */
  sendIfConnected(message) {
    if (!this.#welcomed) return this.#listener.unsent();
    this.#awaitsAnswer = true;
    this.#socket.send(message);
  }

  close() {
    this.#socket.close();
  }

  /** @param {string} address The server's. If it has moved, the next attempt asks the lobby. */
  forgetUrlIfMoved(address) {
    if (!this.#welcomed && originOf(address) !== originOf(this.#url)) this.#url = "";
  }

  async #address() {
    if (this.#url && this.#credential && "resume" in this.#credential) return this.#url;
    const reply = this.#firstTicket ?? (await this.#askForTicket());
    this.#firstTicket = null;
    if (!isAllowedByPolicy(reply.url)) {
      this.close();
      if (this.#isInBackground || !reloadFor(reply.url)) {
        this.#listener.refused(gettext("This page may not reach the game’s server. Reload it."));
      }
      throw new Error("The content security policy does not name this server.");
    }
    this.#credential = { ticket: reply.ticket };
    this.#url = reply.url;
    return this.#url;
  }

  /** @returns {Promise<Ticket>} */
  async #askForTicket() {
    const response = await fetch(`/api/v1/sessions/${this.#sessionId}/connect/`, {
      method: "POST",
      headers: { "X-CSRFToken": csrfToken() },
      signal: AbortSignal.timeout(TICKET_TIMEOUT_MS),
    });
    const reply = await response.json();
    if (!response.ok) {
      if (response.status < 500 && response.status !== 429) {
        this.close();
        this.#listener.refused(reply.message);
      }
      throw new Error(`No ticket: ${response.status}`);
    }
    return reply;
  }

  /** @param {any} message */
  #receive(message) {
    if (!message) return this.#listener.garbled();
    if (["agreements", "error", "pong"].includes(message.type)) this.#awaitsAnswer = false;
    switch (message.type) {
      case "frame":
        if (this.#welcomed) this.#receiveFrame(message);
        return;
      case "welcome":
        this.#welcomed = true;
        this.#credential = message.resume ? { resume: message.resume } : null;
        this.#historyUntil = message.seq ?? -1;
        this.#nextFrameIsCurrent = message.begun && message.seq === null;
        // Never resend a seed after the commitment has changed. The server could have chosen its
        // own seed knowing ours.
        if (message.commitment !== this.#commitment) this.#outbox.delete("ready");
        this.#commitment = message.commitment;
        for (const unanswered of this.#outbox.values()) this.#socket.send(unanswered);
        break;
      case "pong": {
        // One pong that is ahead may mean that a frame is on its way. Two in a row mean that it was
        // lost.
        const behind = (message.seq ?? -1) > this.#seq;
        if (behind && this.#wasBehind) this.#socket.reopen();
        this.#wasBehind = behind;
        break;
      }
      case "error":
        if (message.code === "bad_ticket") this.#credential = null;
        if (!this.#welcomed || message.code === "bad_ticket") {
          this.#socket.reopen();
          return;
        }
        this.#outbox.clear();
    }
    this.#listener.message(message);
  }

  /** @param {LiveFrame} frame */
  #receiveFrame(frame) {
    if (frame.seq < this.#seq) return;
    if (this.#nextFrameIsCurrent) this.#historyUntil = frame.seq;
    this.#nextFrameIsCurrent = false;
    const repeat = frame.seq === this.#seq;
    this.#seq = frame.seq;
    this.#outbox.delete("ready");
    if (this.caughtUp && frame.prompt?.id !== this.pendingPromptId) this.#outbox.delete("move");
    const kind = frame.seq <= this.#historyUntil || this.#socket.waking ? "history" : "live";
    if (this.#isBrief && frame.view === null && !this.caughtUp) frame.isBrief = true;
    this.#listener.frame(frame, repeat ? "repeat" : kind);
  }
}
