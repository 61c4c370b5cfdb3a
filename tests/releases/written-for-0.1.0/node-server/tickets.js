// Checks the tickets that the lobby signs.

import { createPublicKey, verify } from "node:crypto";

/** @typedef {{user: number | null, name: string, bot: string | null}} Seat */
/**
 * @typedef {object} Terms
 * @property {string} id
 * @property {string} game
 * @property {Record<string, unknown>} options
 * @property {number} turn_seconds
 * @property {Seat[]} seats
 */
/** @typedef {{sub: string, seat: number | null, session: Terms}} Ticket */

const KEYS_KEPT_MS = 5 * 60_000;
const LEAST_GAP_MS = 1000;

/** @param {string} part */
const decode = (part) => JSON.parse(Buffer.from(part, "base64url").toString());

export class Tickets {
  /** @type {Map<string, import("node:crypto").KeyObject>} */
  #keys = new Map();
  #askedAt = 0;
  #asking = Promise.resolve();

  /** @param {string} lobbyUrl */
  constructor(lobbyUrl) {
    this.keysUrl = `${lobbyUrl}/.well-known/jwks.json`;
    this.#refresh();
    setInterval(() => this.#refresh(), KEYS_KEPT_MS).unref();
  }

  /**
   * @param {unknown} ticket
   * @param {string | null} serverId
   * @returns {Promise<Ticket | null>} Null unless the lobby made it for this server, just now.
   */
  async check(ticket, serverId) {
    try {
      const [header, body, signature] = String(ticket).split(".");
      const { alg, kid } = decode(header);
      if (!this.#keys.has(kid)) await this.#refresh();
      const key = this.#keys.get(kid);
      if (!key || alg !== "EdDSA") return null;
      const signed = Buffer.from(`${header}.${body}`);
      if (!verify(null, signed, key, Buffer.from(signature, "base64url"))) return null;
      const claims = decode(body);
      return claims.aud === serverId && claims.exp > Date.now() / 1000 ? claims : null;
    } catch {
      return null;
    }
  }

  /** Anyone can name an unknown key, so requests close together share one answer. */
  #refresh() {
    if (Date.now() - this.#askedAt > LEAST_GAP_MS) {
      this.#askedAt = Date.now();
      // While the lobby is down, the keys that we have go on working.
      this.#asking = this.#fetchKeys().catch(() => {});
    }
    return this.#asking;
  }

  async #fetchKeys() {
    const reply = await fetch(this.keysUrl, { signal: AbortSignal.timeout(3000) });
    const { keys } = /** @type {{keys: {kid: string}[]}} */ (await reply.json());
    this.#keys = new Map(keys.map((key) => [key.kid, createPublicKey({ key, format: "jwk" })]));
  }
}
