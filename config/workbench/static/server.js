/** Follows the workbench's state, and sends what the author does. */

import { gettext } from "/static/games/engine/board/i18n.js";

/** @typedef {import("./types.js").Report} Report */

const RETRY_MS = 1000;

export const lostMessage = () =>
  gettext("The workbench cannot be reached. Is “parlour dev” still running?");

export class Server {
  #version = "";
  #show;
  #connected;
  #poll = new AbortController();
  #showing = Promise.resolve();

  /**
   * @param {(report: Report) => Promise<void>} show It is called for one report at a time.
   * @param {(isConnected: boolean) => void} connected
   */
  constructor(show, connected) {
    this.#show = show;
    this.#connected = connected;
  }

  async follow() {
    // A browser keeps only six requests open to a server, so hidden tabs must not hold any.
    document.addEventListener("visibilitychange", () => this.#poll.abort());
    for (;;) {
      this.#poll = new AbortController();
      const { signal } = this.#poll;
      if (document.hidden && this.#version) {
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
        continue;
      }
      try {
        const report = await (await fetch(`/state?after=${this.#version}`, { signal })).json();
        this.#connected(true);
        await this.#receive(report);
      } catch {
        if (signal.aborted) continue;
        this.#connected(false);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  /** @type {import("./types.js").Act} */
  act = async (action, fields = {}) => {
    try {
      const response = await fetch("/act", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ action, ...fields }),
      });
      const reply = await response.json();
      if (!response.ok) return reply;
      await this.#receive(reply);
      return null;
    } catch {
      return { code: "lost", message: lostMessage() };
    }
  };

  /**
   * A change comes both as an action's answer and through the poll, in either order.
   * @param {Report} report
   */
  #receive(report) {
    const [run, number] = report.version.split(".");
    const [knownRun, known = -1] = this.#version.split(".");
    if (knownRun && run !== knownRun) {
      location.reload();
      return new Promise(() => {});
    }
    if (Number(number) > Number(known)) {
      this.#version = report.version;
      this.#showing = this.#showing.then(() => this.#show(report)).catch(reportError);
    }
    return this.#showing;
  }
}
