// Start here: node server.js --lobby http://127.0.0.1:8090 --key KEY

import { createHmac } from "node:crypto";
import { createServer } from "node:http";
import { parseArgs } from "node:util";
import { WebSocketServer } from "ws";
import { OFFER } from "./goofspiel.js";
import { Lobby } from "./lobby.js";
import { Sessions } from "./sessions.js";
import { serveSocket } from "./socket.js";
import { Tickets } from "./tickets.js";

const USAGE =
  "Usage: node server.js --key KEY [--lobby URL] [--name NAME] [--host IP] [--port N] [--url URL]";
const SOCKET_CHECK_MS = 30_000;

/** @param {unknown} problem @returns {never} */
function fail(problem) {
  console.error(`${problem instanceof Error ? problem.message : problem}\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const text = /** @type {const} */ ({ type: "string" });
  try {
    const options = { key: text, lobby: text, name: text, host: text, port: text, url: text };
    return parseArgs({ options }).values;
  } catch (error) {
    return fail(error);
  }
}

const {
  key = process.env.PARLOUR_SERVER_KEY || fail("Make a key on the lobby's Host a server page."),
  lobby: lobbyAddress = "http://127.0.0.1:8090",
  name,
  host = "127.0.0.1",
  port = "8091",
  url = `http://${host}:${port}`,
} = readArguments();
if (!/^\d+$/.test(port) || Number(port) > 65535) fail("The port is a number up to 65535.");
const lobbyUrl = lobbyAddress.replace(/\/+$/, "");

const sessions = new Sessions();
const tickets = new Tickets(lobbyUrl);
const lobby = new Lobby(lobbyUrl, key, { name, url, games: [OFFER] }, sessions);

const http = createServer((request, response) => {
  const [path, query] = (request.url ?? "").split("?");
  response.setHeader("Content-Type", "application/json");
  if (path === "/healthz") {
    response.setHeader("Access-Control-Allow-Origin", "*").end("{}");
  } else if (path === "/.well-known/parlour-server") {
    const nonce = new URLSearchParams(query).get("nonce") ?? "";
    response.end(JSON.stringify({ proof: createHmac("sha256", key).update(nonce).digest("hex") }));
  } else {
    response.writeHead(404).end("{}");
  }
});

const sockets = new WebSocketServer({ server: http, path: "/ws/play/", maxPayload: 16_384 });
sockets.on("error", fail);
sockets.on("connection", (socket) => {
  serveSocket(socket, sessions, (ticket) => tickets.check(ticket, lobby.id));
  // A phone that loses its signal never says goodbye, and would count as a player for good.
  let answered = true;
  const check = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, SOCKET_CHECK_MS);
  socket.on("pong", () => {
    answered = true;
  });
  socket.on("close", () => clearInterval(check));
});

http.listen(Number(port), host, () => {
  console.log(`Serving ${OFFER.title} at ${url}`);
  lobby.join();
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, async () => {
    http.close();
    // Nothing is stored, so these games cannot go on later: say so now.
    for (const session of sessions.byId.values()) session.abandon("expired", "server_gone");
    await lobby.leave();
    process.exit(0);
  });
}
