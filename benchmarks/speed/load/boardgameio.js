// A client of boardgame.io: Engine.IO 4 and Socket.IO framing, in the namespace /c4.
import { open } from "./wire.js";

export const MOST_MOVES = Number.POSITIVE_INFINITY;

function connect(id, index, onTurn) {
  const [matchID, playerID] = [String(id), String(index)];
  return new Promise((seated) => {
    const emit = (...args) => socket.send(`42/c4,${JSON.stringify(args)}`);
    const move = (seq, column) => {
      const action = { type: "MAKE_MOVE", payload: { type: "drop", args: [column], playerID } };
      emit("update", action, seq, matchID, playerID);
    };
    const socket = open("/socket.io/?EIO=4&transport=websocket", (data) => {
      const packet = data.toString();
      if (packet.startsWith("42")) {
        const [event, , state] = JSON.parse(packet.slice("42/c4,".length));
        if (event === "update" && state._stateID % 2 === index) onTurn(index, state._stateID);
        else if (event === "sync") seated(move);
      } else if (packet.startsWith("40")) emit("sync", matchID, playerID, null, 2);
      else if (packet[0] === "0") socket.send("40/c4,");
      else if (packet === "2") socket.send("3");
    });
  });
}

export const seat = async (id, onTurn) => [
  await connect(id, 0, onTurn),
  await connect(id, 1, onTurn),
];
