// What else goes on while latency is measured. Each resolves once it is under way, with a function
// that stops it and says how much it did.
import { setTimeout as sleep } from "node:timers/promises";
import { inLanes, job, lasting, scaled } from "./job.js";
import { anyMove, api, newGuest, newSession, newTable, playOut } from "./parlour.js";
import { close, open } from "./wire.js";

const CHANGES_PER_SECOND = 4;
const OPEN_TABLES = 20;

function repeat(works, tally) {
  const began = performance.now();
  let going = true;
  const loops = works.map(async (work) => {
    while (going) await work();
  });
  return async () => {
    going = false;
    const figures = { company_per_s: tally() / ((performance.now() - began) / 1000) };
    await Promise.all(loops);
    return figures;
  };
}

/** 1,000 people follow a full public list while tables open and close. It counts lists sent. */
export async function lobby() {
  const host = await newGuest();
  const openTable = () => newSession([host], { game: "dice", public: true });
  const cancel = (session) => api(`${session}cancel/`, host);
  const tables = await inLanes(scaled(OPEN_TABLES), openTable);
  let lists = 0;
  const follow = () =>
    new Promise((listed) => {
      const socket = open("/ws/lobby/?language=en", (data) => {
        // Parsing a thousand lists here would delay the moves that are being timed.
        if (!data.subarray(0, 40).includes('"list"') || data.includes('"following"')) return;
        lists++;
        listed(socket);
      });
      socket.on("open", () => socket.send(JSON.stringify({ type: "follow", topics: ["list"] })));
    });
  const sockets = await inLanes(scaled(1000), follow);
  lists = 0;
  const pause = () => sleep(lasting(1) / CHANGES_PER_SECOND);
  const comeAndGo = async () => {
    await Promise.all([openTable().then((session) => tables.push(session)), pause()]);
    await Promise.all([cancel(tables.shift()), pause()]);
  };
  const stop = repeat([comeAndGo], () => lists);
  return async () => {
    const figures = await stop();
    await Promise.all([...sockets.map(close), ...tables.map(cancel)]);
    return figures;
  };
}

/** Ten hard bots, whose opponents answer at once. It counts those answers. */
export async function bots() {
  const opponents = await inLanes(scaled(10), newGuest);
  let [answers, stopping] = [0, false];
  const answer = (frame) => {
    answers++;
    return stopping ? null : anyMove(frame);
  };
  const games = opponents.map((token) => async () => {
    await playOut(await newTable([token], { game: job.bot_game, bots: ["hard"] }), answer);
  });
  const stop = repeat(games, () => answers);
  return () => {
    stopping = true;
    return stop();
  };
}
