import assert from "node:assert/strict";
import { test } from "node:test";
import "./support/browser.js";

const { witnessOf } = await import("/static/games/engine/board/layout/witness.js");

const deck = ["a", "b", "c", "d"];
const witness = witnessOf({
  draws: {
    deal: { draw: "shuffle", field: "hand", count: 2, deck, view: "hand" },
    roll: { draw: "roll", field: "faces" },
  },
});
const shuffle = (order, inputs = deck) => ({ kind: "shuffle", inputs, result: [...order] });
const roll = (result, sides = 6) => ({ kind: "roll", inputs: { sides }, result });
const deal = (hand, inView = hand) => ({
  events: [{ kind: "deal", hand: [...hand] }],
  view: { hand: [...inView] },
});
const told = (...events) => ({ events, view: {} });

/** Whether seat 1's frames, by step, agree with a record of three steps that has these draws. */
function agrees(frames, ...draws) {
  const sights = Object.entries(frames).map(([seq, frame]) => [Number(seq), witness.see(frame, 1)]);
  return witness.agrees({ draws, steps: [{}, {}, {}] }, new Map(sights), 1);
}

const twoDeals = [deal("ad"), told({ kind: "constructor" }), deal("bc"), told()];

test("each hand must be the seat's share of its own shuffle, in any order", () => {
  assert.ok(agrees(twoDeals, shuffle("cbda"), shuffle("adbc")));
  assert.ok(!agrees(twoDeals, shuffle("adbc"), shuffle("cbda")));
});

test("a shuffle that was left out, or thrown away unseen, is found", () => {
  assert.ok(!agrees(twoDeals, shuffle("cbda")));
  assert.ok(!agrees(twoDeals, shuffle("cbda"), shuffle("abcd"), shuffle("adbc")));
});

test("steps that were missed may have held other deals", () => {
  const frames = { 2: deal("bc"), 3: told() };
  assert.ok(agrees(frames, shuffle("cbda"), shuffle("adbc")));
  assert.ok(!agrees(frames, shuffle("adbc"), shuffle("cbda")));
});

test("a hand on the table that is not the event's is found", () => {
  assert.ok(!agrees([deal("ad", "ab")], shuffle("cbda")));
});

test("a deck that was stacked before its shuffle is found, even by a spectator", () => {
  const stacked = shuffle("cbda", [..."dcba"]);
  assert.ok(!agrees([deal("ad")], stacked));
  assert.ok(!witness.fits({ draws: [stacked] }));
  assert.ok(witness.fits({ draws: [shuffle("cbda"), roll([1])] }));
});

test("dice must be the roll, and an event without them stands for a hidden one", () => {
  const frames = [told({ kind: "roll" }, { kind: "roll", faces: [2, 5] })];
  const pick = { kind: "pick", inputs: [0, 1], result: 1 };
  assert.ok(agrees(frames, pick, roll([6, 6]), roll([5, 2])));
  assert.ok(!agrees(frames, roll([5, 2]), roll([6, 6])));
  assert.ok(!agrees(frames, roll([6, 6]), roll([5, 2], 5)));
});

test("a layout that declares no draws has no witness", () => {
  assert.equal(witnessOf({ parts: [] }), undefined);
});
