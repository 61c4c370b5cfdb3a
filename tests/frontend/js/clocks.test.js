import assert from "node:assert/strict";
import { test } from "node:test";
import { time } from "./support/browser.js";

const { Clocks } = await import("/static/frontend/js/session/clocks.js");
const { Countdown } = await import("/static/frontend/js/session/countdown.js");

test("a countdown rounds up, and stops at zero", async () => {
  const countdown = new Countdown(61_200);
  assert.equal(String(countdown), "1:02");
  await time.pass(1200);
  assert.equal(String(countdown), "1:00");
  time.jump(600_000);
  assert.equal(String(countdown), "0:00");
});

test("a countdown runs on while the device sleeps", () => {
  const countdown = new Countdown(60_000);
  time.jump(45_000);
  assert.equal(countdown.seconds, 15);
});

test("setting the device's clock back gains no time", async () => {
  const countdown = new Countdown(60_000);
  await time.pass(2000);
  time.jump(-3_600_000);
  assert.equal(countdown.seconds, 58);
});

test("each update from the server replaces all the clocks", () => {
  const clocks = new Clocks();
  clocks.set({ 0: 30_000 });
  clocks.set({ 1: 20_000 });
  assert.deepEqual([clocks.of(0), clocks.of(1).seconds], [undefined, 20]);
});

test("only a running clock with ten seconds or fewer is low", async () => {
  const clocks = new Clocks();
  clocks.set({ 0: 11_000 });
  assert.equal(clocks.isLow(0), false);
  await time.pass(1000);
  assert.deepEqual([clocks.isLow(0), clocks.isLow(1), clocks.isLow(null)], [true, false, false]);
});

test("a slow clock reads in its two largest units", () => {
  const hours = [52.5, 48, 24.01, 4.25, 2, 1];
  assert.deepEqual(
    hours.map((each) => String(new Countdown(each * 3_600_000))),
    ["2 days 4 h", "2 days", "1 day", "4 h 15 min", "2 h", "60:00"],
  );
});

test("a bank falls only once its seat's turn has run out", () => {
  const clocks = new Clocks();
  clocks.set({ 0: 90_000 });
  clocks.setBanks({ 0: 60_000, 1: 45_000 });
  time.jump(30_000);
  assert.equal(clocks.bankOf(0), 60);
  time.jump(20_000);
  assert.deepEqual([clocks.bankOf(0), clocks.bankOf(1)], [40, 45]);
});
