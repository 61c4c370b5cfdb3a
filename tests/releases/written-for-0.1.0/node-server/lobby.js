// Everything that this server says to the lobby: registration, heartbeats, results and goodbye.

const RETRY_SECONDS = 5;
const PATIENCE_MS = 8000;

export class Lobby {
  /** @type {string | null} This server's id, once it has registered. */
  id = null;
  #registered = false;
  #beatSeconds = RETRY_SECONDS;
  #lastSaid = "";
  #leaving = false;
  #beating = Promise.resolve();
  /** @type {NodeJS.Timeout | undefined} */
  #timer;

  /**
   * @param {string} url @param {string} key @param {object} registration
   * @param {import("./sessions.js").Sessions} sessions
   */
  constructor(url, key, registration, sessions) {
    this.url = url;
    this.key = key;
    this.registration = registration;
    this.sessions = sessions;
    sessions.onResult = () => this.#sendResults();
  }

  /** Register, and stay in touch until `leave`. */
  async join() {
    this.#beating = this.#beat();
    await this.#beating;
    const seconds = this.#registered ? this.#beatSeconds : RETRY_SECONDS;
    if (!this.#leaving) this.#timer = setTimeout(() => this.join(), seconds * 1000);
  }

  async leave() {
    this.#leaving = true;
    clearTimeout(this.#timer);
    await this.#beating;
    if (!this.id) return;
    await this.#sendResults();
    const { status, body } = await this.#call("DELETE", `servers/${this.id}/`);
    this.#say(status === 204 ? "No longer listed." : `Could not deregister: ${body.message}`);
  }

  async #beat() {
    const { status, body } = this.#registered
      ? await this.#call("POST", `servers/${this.id}/heartbeat/`, this.sessions.summary())
      : await this.#call("POST", "servers/", this.registration);
    if (body.code === "not_registered") this.#registered = false;
    if (status >= 300) return this.#say(`Not listed: ${body.message}`);
    if (this.#registered) {
      this.sessions.obey(body);
    } else {
      this.id = body.id;
      this.#beatSeconds = body.heartbeat_seconds;
      this.#registered = true;
    }
    this.#say(body.listed ? `Listed at ${this.url}` : `Not listed: ${body.message}`);
    await this.#sendResults();
  }

  /** A repeat is harmless, so this may overlap itself. No record here nears the size limit. */
  async #sendResults() {
    for (const [id, result] of this.sessions.outbox) {
      const { status, body } = await this.#call("POST", `servers/${this.id}/results/`, result);
      if (status === 429 || status >= 500) return;
      const problem = status === 200 ? body.warning : body.message;
      if (problem) console.log(`The result of ${id}: ${problem}`);
      this.sessions.release(id);
    }
  }

  /**
   * No answer, or one that is not JSON, counts as a 503.
   * @param {string} method @param {string} path @param {object} [body]
   * @returns {Promise<{status: number, body: any}>}
   */
  async #call(method, path, body) {
    try {
      const reply = await fetch(`${this.url}/api/v1/${path}`, {
        method,
        headers: { Authorization: `Bearer ${this.key}`, "Content-Type": "application/json" },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      return { status: reply.status, body: reply.status === 204 ? {} : await reply.json() };
    } catch {
      return { status: 503, body: { message: `No lobby answers at ${this.url}.` } };
    }
  }

  /** @param {string} line */
  #say(line) {
    if (line !== this.#lastSaid) console.log(line);
    this.#lastSaid = line;
  }
}
