import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { FakeSocket, time } from "./support/browser.js";

const { Connection } = await import("/static/frontend/js/session/connection.js");

const RETRY_MS = 2100;
const MOVE = { type: "move", prompt: "0.0", move: { column: 4 } };

const latest = () => FakeSocket.all.at(-1);
const frame = (seq, prompt) => ({
  type: "frame",
  seq,
  prompt: prompt && { id: prompt, kind: "drop", moves: [] },
});

function welcome(seq, commitment = "aa") {
  latest().accept();
  latest().deliver({ type: "welcome", seat: 0, seq, commitment, resume: "token" });
}

async function reconnect(seq, commitment) {
  latest().drop();
  await time.pass(RETRY_MS);
  welcome(seq, commitment);
}

/** Opens a connection whose requests for a ticket get this reply. */
async function connect(status = 200, reply = { url: "ws://club.test/ws/play/", ticket: "t" }) {
  const fetch = mock.method(globalThis, "fetch", async () => ({
    ok: status === 200,
    status,
    json: async () => reply,
  }));
  const heard = { frames: [], unsent: 0, garbled: 0, refused: [] };
  const connection = new Connection(
    { sessionId: "abc", players: [{}, {}] },
    {
      message() {},
      lost() {},
      frame: ({ seq }, kind) => heard.frames.push([seq, kind]),
      unsent: () => heard.unsent++,
      garbled: () => heard.garbled++,
      refused: (message) => heard.refused.push(message),
    },
  );
  await time.pass(20);
  return { connection, heard, ticketsAskedFor: () => fetch.mock.callCount() };
}

/** A connection in a game that has begun, whose seat holds the prompt that `MOVE` answers. */
async function playing() {
  const table = await connect();
  welcome(0);
  latest().deliver(frame(0, MOVE.prompt));
  return table;
}

test("a lost socket resumes with its token, from the last step that it had", async () => {
  const { ticketsAskedFor } = await playing();
  assert.equal(latest().sent[0].ticket, "t");
  latest().deliver(frame(1));
  await reconnect(1);
  const { ticket, resume, since } = latest().sent[0];
  assert.deepEqual([ticket, resume, since, ticketsAskedFor()], [undefined, "token", 1, 1]);
});

test("a move that was not acknowledged is sent again", async () => {
  const { connection } = await playing();
  connection.send(MOVE);
  await reconnect(0);
  assert.deepEqual(latest().sentOf("move"), [MOVE]);
  latest().deliver(frame(0, MOVE.prompt));
  assert.equal(connection.pendingPromptId, MOVE.prompt);
});

test("a move that a frame has answered is not sent again", async () => {
  const { connection } = await playing();
  connection.send(MOVE);
  latest().deliver(frame(1));
  await reconnect(1);
  assert.deepEqual(latest().sentOf("move"), []);
});

test("a move that was refused is not sent again", async () => {
  const { connection } = await playing();
  connection.send(MOVE);
  latest().deliver({ type: "error", code: "illegal_move" });
  await reconnect(0);
  assert.deepEqual(latest().sentOf("move"), []);
});

test("a move made while offline waits for the welcome", async () => {
  const { connection } = await playing();
  latest().drop();
  connection.send(MOVE);
  await time.pass(RETRY_MS);
  assert.deepEqual(latest().sent, []);
  welcome(0);
  assert.deepEqual(latest().sentOf("move"), [MOVE]);
});

test("a seed is sent again only against the commitment that it answered", async () => {
  const { connection } = await connect();
  welcome(null, "aa");
  connection.send({ type: "ready", seed: "01" });
  await reconnect(null, "aa");
  assert.equal(latest().sentOf("ready").length, 1);
  await reconnect(null, "bb");
  assert.equal(latest().sentOf("ready").length, 0);
});

test("a proposal is never sent twice, and its loss is reported", async () => {
  const { connection, heard } = await playing();
  connection.sendIfConnected({ type: "propose", kind: "draw" });
  await reconnect(0);
  assert.deepEqual([latest().sentOf("propose"), heard.unsent], [[], 1]);
});

test("missed frames are history, new ones are live, and older ones are dropped", async () => {
  const { heard } = await playing();
  await reconnect(2);
  for (const seq of [1, 2, 2, 3, 1]) latest().deliver(frame(seq));
  assert.deepEqual(heard.frames.slice(1), [
    [1, "history"],
    [2, "history"],
    [2, "repeat"],
    [3, "live"],
  ]);
});

test("frames that waited while the device slept are history", async () => {
  const { heard } = await playing();
  time.jump(60_000);
  latest().deliver(frame(1));
  assert.deepEqual(heard.frames.at(-1), [1, "history"]);
});

test("two pongs in a row that are ahead of the last frame reopen the socket", async () => {
  await playing();
  const first = latest();
  first.deliver({ type: "pong", seq: 1 });
  assert.equal(first.readyState, FakeSocket.OPEN);
  first.deliver({ type: "pong", seq: 1 });
  await time.pass(RETRY_MS);
  assert.notEqual(latest(), first);
});

test("a silent socket is pinged, and replaced if it does not answer", async () => {
  await playing();
  await time.pass(5000);
  assert.deepEqual([latest().sentOf("ping").length, FakeSocket.all.length], [1, 1]);
  await time.pass(5000 + RETRY_MS);
  assert.equal(FakeSocket.all.length, 2);
});

test("a resume token that is refused is replaced with a new ticket", async () => {
  const { ticketsAskedFor } = await playing();
  latest().deliver({ type: "error", code: "bad_ticket" });
  await time.pass(RETRY_MS);
  latest().accept();
  assert.deepEqual([latest().sent[0].ticket, ticketsAskedFor()], ["t", 2]);
});

test("a lobby that refuses a ticket is asked only once", async () => {
  const { heard, ticketsAskedFor } = await connect(404, { message: "There is no such game." });
  await time.pass(RETRY_MS);
  assert.deepEqual([heard.refused, ticketsAskedFor()], [["There is no such game."], 1]);
});

test("a lobby that is unavailable is asked again", async () => {
  const { heard, ticketsAskedFor } = await connect(503, {});
  await time.pass(RETRY_MS);
  assert.deepEqual(heard.refused, []);
  assert.ok(ticketsAskedFor() > 1);
});

test("a malformed frame is reported and not shown", async () => {
  const { heard } = await playing();
  latest().deliver({ ...frame(1), events: [{ kind: "drop", seat: 7 }] });
  latest().deliver({ ...frame(1), outcome: { ranks: [2, 2] } });
  assert.deepEqual([heard.garbled, heard.frames.length], [2, 1]);
});
