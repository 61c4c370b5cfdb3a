import assert from "node:assert/strict";
import { test } from "node:test";
import { reported, time } from "./support/browser.js";

const { Playback } = await import("/static/frontend/js/session/playback.js");

const frame = (seq, kind = "roll") => ({ seq, events: [{ kind }] });

/** A screen on which each event takes one second to animate. */
function watch({ isHurried = false } = {}) {
  const seen = { animated: [], narrated: [], drawn: [] };
  const playback = new Playback({
    async animate({ kind }, { seq }) {
      if (kind === "faulty") throw new Error("The board failed.");
      seen.animated.push(seq);
      await playback.wait(1000);
    },
    narrate: (_event, { seq }) => seen.narrated.push(seq),
    draw: ({ seq }) => seen.drawn.push(seq),
    hurried: () => isHurried,
  });
  return { playback, seen };
}

test("frames that arrive together are animated one after another", async () => {
  const { playback, seen } = watch();
  for (const seq of [1, 2]) playback.push(frame(seq), true);
  await time.pass(990);
  assert.deepEqual([seen.drawn, playback.backlog], [[], 2]);
  await time.pass(20);
  assert.deepEqual([seen.drawn, playback.current.seq], [[1], 2]);
  await time.pass(1000);
  assert.deepEqual([seen.drawn, playback.backlog], [[1, 2], 0]);
});

test("history is logged and drawn at once, and cuts an animation short", async () => {
  const { playback, seen } = watch();
  playback.push(frame(1), true);
  playback.push(frame(2), false);
  await playback.finished;
  assert.deepEqual(seen, { animated: [1], narrated: [1, 2], drawn: [1, 2] });
});

test("skipping loses no line of the log, and the next frame is animated again", async () => {
  const { playback, seen } = watch();
  for (const seq of [1, 2, 3]) playback.push(frame(seq), true);
  playback.skip();
  await playback.finished;
  playback.push(frame(4), true);
  assert.deepEqual(seen, { animated: [1, 4], narrated: [1, 2, 3], drawn: [1, 2, 3] });
});

test("a screen that is in a hurry gets no animation", async () => {
  const { playback, seen } = watch({ isHurried: true });
  playback.push(frame(1), true);
  await playback.finished;
  assert.deepEqual(seen, { animated: [], narrated: [1], drawn: [1] });
});

test("a long queue speeds up, and skips to its last frame after twelve seconds", async () => {
  const { playback, seen } = watch();
  for (let seq = 1; seq <= 50; seq++) playback.push(frame(seq), true);
  await time.pass(13_500);
  assert.equal(seen.drawn.length, 50);
  assert.ok(seen.animated.length > 13);
});

test("a flood of frames is skipped", async () => {
  const { playback, seen } = watch();
  for (let seq = 1; seq <= 100; seq++) playback.push(frame(seq), true);
  await playback.finished;
  assert.deepEqual([seen.animated, seen.drawn.length], [[1], 100]);
});

test("a board that fails on one frame still gets the next", async () => {
  const { playback, seen } = watch();
  playback.push(frame(1, "faulty"), true);
  playback.push(frame(2), true);
  await time.pass(1100);
  assert.deepEqual([seen.drawn, reported.length], [[1, 2], 1]);
});
