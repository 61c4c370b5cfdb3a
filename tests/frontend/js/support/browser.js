/**
 * The little of a browser that the table's logic needs: a clock that tests move, a WebSocket that
 * tests answer, and storage. Import this first, and then the code under test with `import()`.
 */

import { webcrypto } from "node:crypto";
import { register } from "node:module";
import { afterEach, beforeEach, mock } from "node:test";

register("./static-paths.js", import.meta.url);

const STEP_MS = 10;
const letPromisesSettle = setImmediate;
const now = { steady: 0, wall: 0 };

// Node's own mock timers are experimental, and never run a timer that was given no delay.
const timers = new Map();
let lastTimerId = 0;

function schedule(run, ms, repeats) {
  timers.set(++lastTimerId, { run, ms, repeats, dueAt: now.steady + ms });
  return lastTimerId;
}

function runDueTimers() {
  for (const [id, timer] of timers) {
    if (timer.dueAt > now.steady) continue;
    if (timer.repeats) timer.dueAt += timer.ms;
    else timers.delete(id);
    timer.run();
  }
}

export const time = {
  /** Runs the timers that fall due within this many milliseconds. */
  async pass(ms) {
    for (let passed = 0; passed < ms; passed += STEP_MS) {
      await new Promise(letPromisesSettle);
      now.steady += STEP_MS;
      now.wall += STEP_MS;
      runDueTimers();
    }
    await new Promise(letPromisesSettle);
  },
  /** Moves only the time of day, as a device's sleep or a change of its clock does. */
  jump(ms) {
    now.wall += ms;
  },
};

export class FakeSocket {
  static OPEN = 1;
  /** Every socket that was made in this test, oldest first. */
  static all = [];
  readyState = 0;
  sent = [];

  constructor(url) {
    this.url = String(url);
    FakeSocket.all.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.readyState = 3;
  }

  sentOf(type) {
    return this.sent.filter((message) => message.type === type);
  }

  accept() {
    this.readyState = FakeSocket.OPEN;
    this.onopen();
  }

  deliver(message) {
    this.onmessage({ data: JSON.stringify(message) });
  }

  drop() {
    this.close();
    this.onclose();
  }
}

const stored = new Map();
/** What the code under test has passed to `reportError`. */
export const reported = [];

const globals = {
  WebSocket: FakeSocket,
  addEventListener() {},
  crypto: webcrypto,
  document: { addEventListener() {}, documentElement: { lang: "en" }, querySelector: () => null },
  localStorage: {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
    removeItem: (key) => stored.delete(key),
  },
  location: new URL("http://club.test/"),
  reportError: (error) => reported.push(error),
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true });
}

beforeEach(() => {
  timers.clear();
  mock.method(globalThis, "setTimeout", (run, ms = 0) => schedule(run, ms, false));
  mock.method(globalThis, "setInterval", (run, ms) => schedule(run, ms, true));
  mock.method(globalThis, "clearTimeout", (id) => timers.delete(id));
  mock.method(globalThis, "clearInterval", (id) => timers.delete(id));
  mock.method(performance, "now", () => now.steady);
  mock.method(Date, "now", () => now.wall);
  FakeSocket.all.length = reported.length = 0;
  stored.clear();
});

afterEach(() => mock.reset());
