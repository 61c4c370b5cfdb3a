// One connection: who it is, and what it may ask of its session.

import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { OFFER } from "./goofspiel.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./session.js").Viewer} Viewer */
/** @typedef {Record<string, unknown>} Message */

const HELLO_MS = 10_000;
const MOST_UNSENT_BYTES = 1 << 20;
const RESUME_KEY = randomBytes(32);
const ERRORS = {
  bad_message: "That message was not understood.",
  bad_ticket: "That ticket is not good here.",
  not_seated: "You are watching this game.",
  stale_prompt: "That prompt is not open.",
  illegal_move: "That move is not on offer.",
};

/** @param {string} body */
const sign = (body) => `${body}.${createHmac("sha256", RESUME_KEY).update(body).digest("hex")}`;

/** @param {[id: string, user: string, seat: number | null]} place */
const makeResume = (place) => sign(Buffer.from(JSON.stringify(place)).toString("base64url"));

/** @param {string} resume @returns {Parameters<typeof makeResume>[0] | null} */
function readResume(resume) {
  const [body] = resume.split(".");
  const [given, right] = [Buffer.from(resume), Buffer.from(sign(body))];
  if (given.length !== right.length || !timingSafeEqual(given, right)) return null;
  return JSON.parse(Buffer.from(body, "base64url").toString());
}

/** @param {string} text @returns {Message} */
function parse(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

/**
 * @param {Session} session @param {Viewer} viewer @param {Message} message
 * @returns {keyof typeof ERRORS | null}
 */
function act(session, { seat, send }, { type, seed, prompt, move }) {
  if (type === "ping") {
    send({ type: "pong", seq: session.seq, clocks: session.clocks });
    return null;
  }
  if (type !== "ready" && type !== "move" && type !== "resign") return "bad_message";
  if (seat === null) return "not_seated";
  if (type === "move") return session.move(seat, prompt, move);
  if (type === "resign") session.forfeit(seat, "resigned");
  else if (typeof seed === "string" && /^[0-9a-f]{0,64}$/i.test(seed)) session.ready(seat, seed);
  else return "bad_message";
  return null;
}

/**
 * @param {import("ws").WebSocket} socket
 * @param {import("./sessions.js").Sessions} sessions
 * @param {(ticket: unknown) => Promise<import("./tickets.js").Ticket | null>} checkTicket
 */
export function serveSocket(socket, sessions, checkTicket) {
  /** @type {{session: Session, viewer: Viewer} | undefined} */
  let admitted;
  const close = () => socket.close();
  const helloTimer = setTimeout(close, HELLO_MS);

  /** @param {object} message */
  function send(message) {
    if (socket.bufferedAmount > MOST_UNSENT_BYTES) socket.terminate();
    else socket.send(JSON.stringify(message));
  }

  /** @param {Message} hello */
  async function identify({ ticket, resume }) {
    const place = typeof resume === "string" && readResume(resume);
    if (place) return { session: sessions.byId.get(place[0]), user: place[1], seat: place[2] };
    const claims = await checkTicket(ticket);
    if (claims?.session.game !== OFFER.slug) return null;
    return { session: sessions.open(claims.session), user: claims.sub, seat: claims.seat };
  }

  /** @param {Message} message @returns {Promise<keyof typeof ERRORS | null>} */
  async function receive(message) {
    if (admitted) return act(admitted.session, admitted.viewer, message);
    if (message.type !== "hello") return "bad_message";
    const found = await identify(message);
    if (!found?.session || sessions.banned.has(found.user)) return "bad_ticket";
    if (socket.readyState !== socket.OPEN) return null;
    const { session, user, seat } = found;
    clearTimeout(helloTimer);
    admitted = { session, viewer: { user, seat, send, close } };
    session.admit(admitted.viewer, makeResume([session.terms.id, user, seat]));
    return null;
  }

  // Checking a ticket may wait on the lobby, and later messages must not overtake it.
  let queue = Promise.resolve();
  socket.on("message", (data) => {
    queue = queue
      .then(async () => {
        if (socket.readyState !== socket.OPEN) return;
        const code = await receive(parse(String(data)));
        if (code) send({ type: "error", code, message: ERRORS[code] });
        if (code === "bad_ticket") close();
      })
      .catch((error) => {
        console.error(error);
        close();
      });
  });
  socket.on("error", close);
  socket.on("close", () => {
    clearTimeout(helloTimer);
    admitted?.session.viewers.delete(admitted.viewer);
  });
}
