// The load generator: `node main.js JOB`, where JOB is JSON. It prints one line of JSON a measure.
import { setTimeout as sleep } from "node:timers/promises";
import * as company from "./company.js";
import { inLanes, job, lasting, report, scaled } from "./job.js";
import { columnAfter, Matches } from "./matches.js";
import { percentile, rssKiB, startMeter } from "./meter.js";
import { anyMove, connect, LONG_MATCH, newPair, newTable, playOut } from "./parlour.js";

const GAMES_AT_ONCE = 50;

const jobs = {
  async saturated() {
    const matches = new Matches();
    await matches.growTo(scaled(100));
    report("100 matches", await matches.measure());
  },

  /** From creating a game to its result, by players who already have accounts. */
  async whole() {
    const client = await import(`./${job.protocol}.js`);
    const pairs = await inLanes(Math.min(GAMES_AT_ONCE, scaled(400)), client.newPair);
    const play = (count) =>
      inLanes(count, (_, lane) => client.playWholeGame(pairs[lane], columnAfter), pairs.length);
    await play(scaled(100));
    const readMeter = startMeter();
    await play(scaled(400));
    report("whole games", readMeter(scaled(400)));
  },

  async thousand() {
    const matches = new Matches();
    await matches.growTo(scaled(1000));
    report("1,000 matches", await matches.measure());
  },

  /** Seating is slow, so these measures share their matches and take turns on one server. */
  async crowded() {
    const matches = new Matches();
    const paced = (warmUp) => matches.measure({ rate: 1, warmUp });
    await matches.growTo(scaled(500));
    for (let run = 0; run < job.runs; run++) {
      report("paced", await paced(run ? 1 : 3));
      for (const [name, start] of Object.entries(job.company ? company : {})) {
        const stop = await start();
        report(`paced beside ${name}`, { ...(await paced(1)), ...(await stop()) });
      }
    }
  },

  async idle() {
    const matches = new Matches();
    // The first match pays for whatever is loaded on first use.
    await matches.growTo(1);
    const [before, count] = [rssKiB(), scaled(5000)];
    await matches.growTo(1 + count);
    await sleep(lasting(5));
    report("idle", { kib_per_socket: (rssKiB() - before) / (2 * count) });
  },

  /** The shortest games there are, with memory read after each fifth of them. */
  async finished() {
    const pairs = await inLanes(Math.min(20, scaled(1000)), newPair);
    const terms = { game: "connect_four", options: { rounds: 1 } };
    const ownColumn = (frame) => ({ column: 1 + (frame.seq % 2) });
    const figures = {};
    for (let fifth = 1; fifth <= 5; fifth++) {
      await inLanes(scaled(1000), async (_, lane) =>
        playOut(await newTable(pairs[lane], terms), ownColumn),
      );
      figures[`mib_${fifth}`] = rssKiB() / 1024;
    }
    report("finished", figures);
  },

  async spectators() {
    const { session, players } = await newTable(await newPair(), LONG_MATCH);
    const everyone = [...players, ...(await inLanes(scaled(1000), () => connect(session)))];
    const nextFrame = (viewer) =>
      new Promise((received) => {
        viewer.onFrame = received;
      });
    for (let run = 0; run < job.runs; run++) {
      const [times, readMeter] = [[], startMeter()];
      while (times.length < 10) {
        await sleep(lasting(0.1));
        const mover = players.find((player) => player.frame.prompt);
        const sentAt = performance.now();
        mover.move({ column: columnAfter(mover.frame.seq) + 1 });
        await Promise.all(everyone.map(nextFrame));
        times.push(performance.now() - sentAt);
      }
      const spread = { p50_ms: percentile(times, 0.5), worst_ms: Math.max(...times) };
      report("spectators", { ...readMeter(times.length), ...spread });
    }
  },

  /** Whole games of random moves with starter decks, from the first move to the stored record. */
  async skirmish() {
    for (let run = 0; run < job.runs; run++) {
      const tables = await inLanes(scaled(30), async () =>
        newTable(await newPair(), { game: "skirmish" }),
      );
      const readMeter = startMeter();
      const lengths = await Promise.all(tables.map((table) => playOut(table, anyMove)));
      const steps = lengths.reduce((a, b) => a + b);
      report("skirmish", { ...readMeter(steps), steps_per_game: steps / tables.length });
    }
  },
};

await jobs[job.name]();
process.exit(0);
