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
  /** @type {Set<string | undefined>} The logins and tokens that their users have ended. */
  revoked = new Set();
  onResult = () => {};

  /**
   * The session of a ticket, created if this is its first.
   * @param {import("./tickets.js").Ticket} ticket
   */
  open({ session: terms, reported }) {
    const known = this.byId.get(terms.id);
    if (known) return known;
    const session = new Session(terms, (result) => {
      // The record of a lost session would reveal a seed that the game was not played with.
      this.outbox.set(terms.id, reported ? { ...result, record: null } : result);
      this.onResult();
    });
    this.byId.set(terms.id, session);
    // This server had the session before it was restarted, and must not begin it again.
    if (reported) session.abandon("expired", "game_lost");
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

  /** @param {{user: string, sid?: string}} who */
  refuses({ user, sid }) {
    return this.banned.has(user) || this.revoked.has(sid);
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

  /** Act on a heartbeat's reply. @param {{banned: number[], revoked?: string[], end: string[]}} reply */
  obey({ banned, revoked, end }) {
    // Each is still reported, since its record reveals the seed.
    for (const id of end) this.byId.get(id)?.abandon("expired", "ended_by_lobby");
    this.banned = new Set(banned.map(String));
    this.revoked = new Set(revoked);
    for (const session of this.byId.values()) {
      for (const [seat, { user }] of session.terms.seats.entries()) {
        if (this.banned.has(String(user))) session.forfeit(seat, "banned");
      }
      for (const viewer of session.viewers) {
        if (this.refuses(viewer)) viewer.close();
      }
    }
  }
}
