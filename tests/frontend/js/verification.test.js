import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { time } from "./support/browser.js";

const { seedFor } = await import("/static/frontend/js/session/seeds.js");
const { firstWrongDraw } = await import("/static/frontend/js/verify/draws.js");
const { recomputed, remembered } = await import("/static/frontend/js/verify/findings.js");
const { Observations, notesOn } = await import("/static/frontend/js/verify/observations.js");

/** A record that the Python server wrote, so the two implementations are checked together. */
function recordOf(game) {
  const file = new URL(`../../releases/0.1.0/record-${game}.json`, import.meta.url);
  return JSON.parse(readFileSync(file, "utf8"));
}

const wrongDrawIn = (record) => firstWrongDraw(record.server_seed, record.seeds, record.draws);
const statesOf = (findings) => findings.map(({ state }) => state);
const failuresIn = (findings) =>
  findings.filter(({ state }) => state === "fails").map(({ text }) => text);

/** Compares a record with what an honest first player would have noted, plus these changes. */
function compare(record, { offer = {}, notes = {} } = {}) {
  const { id, commitment, seeds, outcome } = record;
  return remembered(
    record,
    { session: id, seat: 0, commitment, seed: seeds[0], ...offer },
    { sights: {}, moves: {}, seeds, outcome, ...notes },
    undefined,
  );
}

for (const game of ["dice", "skirmish", "connect_four"]) {
  test(`an honest record of ${game} holds`, async () => {
    assert.deepEqual(statesOf(await recomputed(recordOf(game))), ["holds", "holds"]);
    assert.deepEqual(failuresIn(compare(recordOf(game))), []);
  });
}

test("a changed die is found", async () => {
  const record = recordOf("dice");
  record.draws[1].result[0] = (record.draws[1].result[0] % 6) + 1;
  assert.deepEqual(await wrongDrawIn(record), { number: 2, why: "result" });
});

test("a stacked deck is found", async () => {
  const record = recordOf("skirmish");
  const index = record.draws.findIndex(({ kind }) => kind === "shuffle");
  record.draws[index].result.sort();
  assert.deepEqual(await wrongDrawIn(record), { number: index + 1, why: "result" });
});

test("a roll that was left out is found", async () => {
  const record = recordOf("dice");
  record.draws.shift();
  assert.deepEqual(await wrongDrawIn(record), { number: 1, why: "order" });
});

test("another server seed fails both the commitment and the draws", async () => {
  const record = { ...recordOf("dice"), server_seed: "00".repeat(32) };
  assert.deepEqual(statesOf(await recomputed(record)), ["fails", "fails"]);
});

test("a record without seeds is neither verified nor accused", async () => {
  const record = { ...recordOf("dice"), server_seed: "" };
  assert.deepEqual(statesOf(await recomputed(record)), ["unknown"]);
});

test("a commitment, seeds or a result other than those that were seen fail", () => {
  const record = recordOf("dice");
  for (const [seen, failure] of [
    [{ offer: { commitment: "ff" } }, /commitment is not the one/],
    [{ notes: { switched: true } }, /changed its commitment/],
    [{ notes: { seeds: [record.seeds[0], "99"] } }, /seeds are not those/],
    [{ notes: { outcome: { ranks: [1, 1] } } }, /result is not the one/],
  ]) {
    assert.match(failuresIn(compare(record, seen)).join(), failure);
  }
});

test("getting ready and moving on another device accuses nobody", () => {
  const seen = { offer: { commitment: "ff", seed: "99" }, notes: { moves: { 0: { keep: [] } } } };
  assert.deepEqual(failuresIn(compare(recordOf("dice"), seen)), []);
});

test("a move from a form is found in the record, trimmed and with its empty fields", () => {
  const steps = [{ seat: 0, cause: "move", move: { hint: "pie", guess: null, pass: false } }];
  const isFound = (move, entered = { 0: Object.keys(move) }) =>
    compare({ ...recordOf("dice"), steps }, { notes: { moves: { 0: move }, entered } }).some(
      ({ text }) => text.includes("recorded as you made them"),
    );
  assert.ok(isFound({ hint: " pie ", bonus: 0 }));
  assert.ok(!isFound({ hint: "tart" }));
  assert.ok(!isFound({ pass: true }));
  assert.ok(!isFound({ hint: "pie", guess: 0 }));
  assert.ok(!isFound({ hint: "pie", note: "lost" }));
  assert.ok(!isFound({ hint: "pie" }, {}));
});

test("a commitment that an earlier game has used fails", () => {
  const record = recordOf("dice");
  seedFor("earlier", 0, record.commitment);
  assert.match(failuresIn(compare(record)).join(), /in an earlier game/);
});

test("a seed is kept for its commitment, and a new commitment gets a new one", () => {
  const seed = seedFor("abc", 0, "aa");
  assert.equal(seedFor("abc", 0, "aa"), seed);
  assert.notEqual(seedFor("abc", 0, "bb"), seed);
});

test("a step that is shown twice with different dice is noted", async () => {
  seedFor("abc", 0, "aa");
  const observations = new Observations("abc", { see: ({ view }) => view });
  observations.welcomed("aa");
  for (const view of [[6], [1]]) observations.saw({ seq: 0, view, events: [] });
  await time.pass(10);
  const { sights, retold, switched } = notesOn("abc");
  assert.deepEqual([sights, retold, switched], [{ 0: [6] }, true, undefined]);
});
