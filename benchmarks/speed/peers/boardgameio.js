// node boardgameio.js --port PORT. Matches are kept in memory.
import { createRequire } from "node:module";
import { drop, emptyBoard } from "./connect-four.js";

// Its entry points are folders, which `import` cannot load.
const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const game = {
  name: "c4",
  setup: () => ({ board: emptyBoard() }),
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  moves: {
    drop: ({ G, playerID }, column) =>
      drop(G, Number(playerID), column) ? undefined : INVALID_MOVE,
  },
};

// This one ends when the first win or draw clears the board.
const oneRound = {
  ...game,
  name: "once",
  endIf: ({ G, ctx }) => (ctx.turn > 1 && !G.board.some(Boolean)) || undefined,
};

const server = Server({ games: [game, oneRound], origins: [] });
server.router.get("/healthz", (context) => {
  context.body = "ok";
});
// run() has no host option, but it hands `port` to net.Server.listen(), which takes an object.
server.run({ port: { port: Number(process.argv.at(-1)), host: "127.0.0.1" } });
