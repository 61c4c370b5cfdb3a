// A client of Parlour's REST API and game socket.
import { fail } from "./job.js";
import { close, open, post } from "./wire.js";

const ROUNDS = 9;
export const LONG_MATCH = { game: "connect_four", options: { rounds: ROUNDS } };
/** The last move is held back, so that no match ends while it is measured. */
export const MAX_MOVES = ROUNDS * 42 - 1;

let guests = 0;

export const api = (path, token, body = {}) =>
  post(`/api/v1/${path}`, body, token ? { authorization: `Bearer ${token}` } : {});

export const newGuest = async () =>
  (await api("guests/", null, { name: `load${process.pid}x${guests++}` })).token;

export const newPair = () => Promise.all([newGuest(), newGuest()]);

/** Seats the guests at a new session, and returns its path. */
export async function newSession([creator, ...others], terms) {
  const { id } = await api("sessions/", creator, { turn_seconds: 3600, ...terms });
  for (const token of others) await api(`sessions/${id}/join/`, token);
  return `sessions/${id}/`;
}

/** Resolves at the first frame, with the connection. With no token, it watches. */
export async function connect(session, token, onFrame = () => {}) {
  const { url, ticket } = await api(`${session}connect/`, token);
  return new Promise((begun) => {
    const send = (message) => socket.send(JSON.stringify(message));
    const connection = {
      frame: null,
      onFrame,
      move: (move) => send({ type: "move", prompt: connection.frame.prompt.id, move }),
      resign: () => send({ type: "resign" }),
      close: () => close(socket),
    };
    const socket = open(new URL(url).pathname, (data) => {
      const message = JSON.parse(data);
      if (message.type === "frame") {
        const isFirst = !connection.frame;
        connection.frame = message;
        if (isFirst) begun(connection);
        else connection.onFrame(message);
      } else if (message.type === "welcome") {
        if (token) send({ type: "ready", seed: "00" });
      } else if (["error", "halted", "ended"].includes(message.type)) fail(String(data));
    });
    socket.on("open", () => send({ type: "hello", ticket }));
  });
}

export async function newTable(tokens, terms) {
  const session = await newSession(tokens, terms);
  const players = await Promise.all(tokens.map((token) => connect(session, token)));
  return { session, players };
}

/** Answers each prompt with `choose(frame)`, or resigns if that is null. Returns the steps made. */
export async function playOut({ players }, choose) {
  const play = (player) =>
    new Promise((ended) => {
      let answered;
      player.onFrame = (frame) => {
        if (frame.outcome) ended(frame.seq);
        else if (frame.prompt && frame.prompt.id !== answered) {
          answered = frame.prompt.id;
          const move = choose(frame);
          if (move) player.move(move);
          else player.resign();
        }
      };
      player.onFrame(player.frame);
    });
  const [steps] = await Promise.all(players.map(play));
  await Promise.all(players.map((player) => player.close()));
  return steps;
}

export const anyMove = ({ prompt: { moves } }) => moves[Math.floor(Math.random() * moves.length)];

export async function playWholeGame(tokens, columnAfter) {
  const table = await newTable(tokens, { game: "connect_four", options: { rounds: 1 } });
  await playOut(table, ({ seq }) => ({ column: columnAfter(seq) + 1 }));
}

export async function seat(_id, onTurn) {
  const { players } = await newTable(await newPair(), LONG_MATCH);
  return players.map((player, index) => {
    player.onFrame = (frame) => frame.prompt && onTurn(index, frame.seq);
    return (_seq, column) => player.move({ column: column + 1 });
  });
}
