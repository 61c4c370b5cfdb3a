// Every session on this server, and the results that the lobby has yet to take.

import { Session } from "./session.js";

// Longer than a ticket lasts, or a late one would begin the same session again.
const KEPT_AFTER_RESULT_MS = 120_000;

export class Sessions {
  /** @type {Map<string, Session>} */
  byId = new Map();
  /** @type {Map<string, object>} Results by session id. */
  outbox = new Map();
  /** @type {Set<string>} */
  banned = new Set();
  onResult = () => {};

  /** The session of a ticket, created if this is its first. @param {Session["terms"]} terms */
  open(terms) {
    const session =
      this.byId.get(terms.id) ??
      new Session(terms, (result) => {
        this.outbox.set(terms.id, result);
        this.onResult();
      });
    this.byId.set(terms.id, session);
    return session;
  }

  /** The lobby needs nothing more of this session. @param {string} id */
  release(id) {
    this.outbox.delete(id);
    setTimeout(() => {
      for (const viewer of this.byId.get(id)?.viewers ?? []) viewer.close();
      this.byId.delete(id);
    }, KEPT_AFTER_RESULT_MS).unref();
  }

  /** The body of a heartbeat. */
  summary() {
    const held = [...this.byId.values()].filter(
      ({ ending, terms }) => !ending || this.outbox.has(terms.id),
    );
    const seated = held.flatMap(({ viewers }) => [...viewers].filter(({ seat }) => seat !== null));
    return {
      players: new Set(seated.map(({ user }) => user)).size,
      sessions: held.map(({ terms }) => terms.id),
    };
  }

  /** Act on a heartbeat's reply. @param {{banned: number[], end: string[]}} reply */
  obey({ banned, end }) {
    // Each is still reported, since its record reveals the seed.
    for (const id of end) this.byId.get(id)?.abandon("expired", "ended_by_lobby");
    this.banned = new Set(banned.map(String));
    for (const session of this.byId.values()) {
      for (const [seat, { user }] of session.terms.seats.entries()) {
        if (this.banned.has(String(user))) session.forfeit(seat, "banned");
      }
      for (const viewer of session.viewers) {
        if (this.banned.has(viewer.user)) viewer.close();
      }
    }
  }
}
