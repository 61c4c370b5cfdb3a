// A client of Colyseus: a seat reserved by HTTP, then frames of an opcode and two msgpack values.
import { Packr } from "msgpackr";
import { fail } from "./job.js";
import { open, post } from "./wire.js";

export const MAX_MOVES = Number.POSITIVE_INFINITY;

const JOIN_ROOM = 10;
const ROOM_DATA = 13;
const packr = new Packr({ useRecords: false });
const MOVE = Buffer.from([ROOM_DATA, ...packr.pack("move")]);

function connect({ processId, roomId, sessionId }, index, onTurn) {
  return new Promise((seated) => {
    const socket = open(`/${processId}/${roomId}?sessionId=${sessionId}`, (data) => {
      if (data[0] === ROOM_DATA) {
        const [type, state] = packr.unpackMultiple(data.subarray(1));
        if (type !== "state") fail("Colyseus refused a move.");
        else if (state.seq % 2 === index) onTurn(index, state.seq);
      } else if (data[0] === JOIN_ROOM) {
        socket.send(Buffer.from([JOIN_ROOM]));
        seated((seq, col) => socket.send(Buffer.concat([MOVE, packr.pack({ seq, col })])));
      }
    });
  });
}

export async function seat(_id, onTurn) {
  const room = await post("/matchmake/create/c4", { seat: 0 });
  const first = await connect(room, 0, onTurn);
  const joined = await post(`/matchmake/joinById/${room.roomId}`, { seat: 1 });
  return [first, await connect(joined, 1, onTurn)];
}
