// A client of boardgame.io: Engine.IO 4 and Socket.IO framing, in the game's own namespace.
import { close, open, post } from "./wire.js";

export const MAX_MOVES = Number.POSITIVE_INFINITY;

/** Resolves with the player's socket and `move`, once the server has sent the match's state. */
function connect(game, matchID, { playerID, playerCredentials: credentials }, onState) {
  return new Promise((seated) => {
    const emit = (...args) => socket.send(`42/${game},${JSON.stringify(args)}`);
    const move = (seq, column) => {
      const payload = { type: "drop", args: [column], playerID, credentials };
      emit("update", { type: "MAKE_MOVE", payload }, seq, matchID, playerID);
    };
    const socket = open("/socket.io/?EIO=4&transport=websocket", (data) => {
      const packet = data.toString();
      if (packet.startsWith("42")) {
        const [event, , state] = JSON.parse(packet.slice(`42/${game},`.length));
        if (event === "update") onState(state);
        else if (event === "sync") seated({ socket, move });
      } else if (packet.startsWith("40")) emit("sync", matchID, playerID, credentials, 2);
      else if (packet[0] === "0") socket.send(`40/${game},`);
      else if (packet === "2") socket.send("3");
    });
  });
}

export async function seat(id, onTurn) {
  const moves = [];
  for (const index of [0, 1]) {
    const onState = ({ _stateID: seq }) => seq % 2 === index && onTurn(index, seq);
    moves.push((await connect("c4", String(id), { playerID: String(index) }, onState)).move);
  }
  return moves;
}

export const newPair = async () => ["First", "Second"];

export async function playWholeGame(names, columnAfter) {
  const { matchID } = await post("/games/once/create", { numPlayers: 2 });
  const [players, endings] = [[], []];
  for (const [index, playerName] of names.entries()) {
    const place = await post(`/games/once/${matchID}/join`, { playerName });
    let ended;
    endings.push(
      new Promise((resolve) => {
        ended = resolve;
      }),
    );
    const onState = ({ _stateID: seq, ctx }) => {
      if (ctx.gameover) ended();
      else if (seq % 2 === index) players[index].move(seq, columnAfter(seq));
    };
    players.push(await connect("once", matchID, place, onState));
  }
  players[0].move(0, columnAfter(0));
  await Promise.all(endings);
  await Promise.all(players.map(({ socket }) => close(socket)));
}
