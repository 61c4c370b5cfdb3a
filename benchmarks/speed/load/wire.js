// Requests and sockets, which go to loopback only.
import WebSocket from "ws";
import { fail, job } from "./job.js";

const HOST = `127.0.0.1:${Number(job.port)}`;

export async function post(path, body, headers = {}) {
  const response = await fetch(`http://${HOST}${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  if (!response.ok) fail(`${path} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

export function open(path, onMessage) {
  const socket = new WebSocket(`ws://${HOST}${path}`, {
    perMessageDeflate: false,
    origin: `http://${HOST}`,
  });
  socket.on("message", onMessage);
  socket.on("error", (error) => fail(`${path}: ${error.message}`));
  socket.on("close", (code) => fail(`The server closed ${path} with ${code}.`));
  return socket;
}

export function close(socket) {
  socket.removeAllListeners("close").removeAllListeners("message");
  return new Promise((closed) => socket.once("close", closed).close());
}
