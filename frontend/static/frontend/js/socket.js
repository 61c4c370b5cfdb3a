/** A WebSocket for JSON messages, which pings the server and reconnects when it gets no answer. */

const TICK_MS = 250;
const PING_AFTER_MS = 4000;
const REPLY_TIMEOUT_MS = 5000;
const SLEPT_AFTER_MS = 2000;
const WAKING_MS = 1000;
const MAX_RETRY_MS = 2000;
const MAX_MESSAGE_LENGTH = 1_000_000;
/** A server that keeps the page this busy is dropped for a while, so that the page stays usable. */
const FLOOD = { windowMs: 3000, busyMs: 2000, pauseMs: 4000 };

/**
 * @typedef {object} SocketOptions
 * @property {() => Promise<string>} address Asked before each attempt; a rejection is retried.
 * @property {() => void} opened
 * @property {(message: any) => void} received
 * @property {() => void} lost
 * @property {() => void} [garbled] Something came that is no JSON object, or is too long.
 * @property {number} [pingAfterMs]
 */

/** @param {unknown} data */
function parse(data) {
  if (typeof data !== "string" || data.length > MAX_MESSAGE_LENGTH) return null;
  try {
    const message = JSON.parse(data);
    return typeof message?.type === "string" ? message : null;
  } catch {
    return null;
  }
}

export class ReconnectingSocket {
  #options;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #closed = false;
  #retry = 0;
  #ticker;
  #tickedAt = Date.now();
  #wokeAt = -Infinity;
  #pingedAt = 0;
  /** @type {number | null} When the silence that we are timing began. */
  #waitingSince = null;
  #busy = { since: 0, ms: 0 };
  #listeners = new AbortController();

  /** @param {SocketOptions} options */
  constructor(options) {
    this.#options = options;
    this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    const { signal } = this.#listeners;
    document.addEventListener("visibilitychange", () => this.#ping(), { signal });
    addEventListener("online", () => this.#ping(), { signal });
    // Open on a timer, so that no callback runs before the constructor has returned.
    this.#retry = setTimeout(() => this.#open());
  }

  /** @returns {boolean} Whether what arrives now may have been waiting for the page to wake. */
  get waking() {
    return this.#overslept() || performance.now() - this.#wokeAt < WAKING_MS;
  }

  /** @param {object} message Dropped while there is no socket: owners send again once reopened. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Gives up on this socket and opens another. */
  reopen(pauseMs = 0) {
    if (this.#closed) return;
    this.#drop();
    this.#options.lost();
    // The random delay keeps all clients from reconnecting to a restarted server at once.
    const delay = Math.min(MAX_RETRY_MS, 200 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#open(), pauseMs + delay * (0.5 + Math.random() / 2));
  }

  close() {
    this.#closed = true;
    this.#drop();
    clearInterval(this.#ticker);
    this.#listeners.abort();
  }

  async #open() {
    try {
      const url = new URL(await this.#options.address(), location.href);
      if (this.#closed) return;
      url.protocol = url.protocol.replace("http", "ws");
      this.#socket = new WebSocket(url);
    } catch {
      this.reopen();
      return;
    }
    this.#waitingSince = this.#pingedAt = performance.now();
    this.#socket.onopen = () => this.#options.opened();
    this.#socket.onclose = () => this.reopen();
    this.#socket.onmessage = ({ data }) => {
      const start = performance.now();
      if (start - this.#busy.since > FLOOD.windowMs) this.#busy = { since: start, ms: 0 };
      this.#receive(parse(data));
      this.#busy.ms += performance.now() - start;
      if (this.#busy.ms > FLOOD.busyMs) this.reopen(FLOOD.pauseMs);
    };
  }

  /** @param {any} message */
  #receive(message) {
    if (!message) return this.#options.garbled?.();
    this.#waitingSince = null;
    if (message.type !== "error") this.#failures = 0;
    this.#options.received(message);
  }

  #drop() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #overslept() {
    // Only the wall clock is sure to run while a device sleeps.
    return Math.abs(Date.now() - this.#tickedAt) > SLEPT_AFTER_MS;
  }

  #tick() {
    const slept = this.#overslept();
    const now = performance.now();
    this.#tickedAt = Date.now();
    if (slept) this.#wokeAt = now;
    if (!this.#socket) return;
    if (slept) {
      // The device has slept, so the lack of an answer means nothing. Start the wait again with a
      // new ping.
      this.#waitingSince = now;
      this.#ping();
    } else if (this.#waitingSince !== null) {
      if (now - this.#waitingSince > REPLY_TIMEOUT_MS) this.reopen();
    } else if (now - this.#pingedAt > (this.#options.pingAfterMs ?? PING_AFTER_MS)) {
      this.#ping();
    }
  }

  #ping() {
    this.#pingedAt = performance.now();
    this.#waitingSince ??= this.#pingedAt;
    this.send({ type: "ping" });
  }
}
