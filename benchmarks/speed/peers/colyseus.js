// node colyseus.js --port PORT
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { drop, emptyBoard } from "./connect-four.js";

// No Schema state: results go out by broadcast(), so the 50 ms patch rate does not delay them.
class ConnectFour extends Room {
  maxClients = 2;

  onCreate() {
    const game = { seq: 0, board: emptyBoard() };
    this.onMessage("move", (client, { seq, col }) => {
      const seat = client.userData;
      if (seq !== game.seq || seq % 2 !== seat || !drop(game, seat, col)) {
        return client.send("error", {});
      }
      game.seq++;
      this.broadcast("state", game);
    });
  }

  onJoin(client, { seat }) {
    client.userData = seat;
  }
}

const server = new Server({
  transport: new WebSocketTransport(),
  greet: false,
  express: (app) => app.get("/healthz", (_request, response) => response.send("ok")),
});
server.define("c4", ConnectFour);
await server.listen(Number(process.argv.at(-1)), "127.0.0.1");
