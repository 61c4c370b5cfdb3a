// CPU and memory, from /proc.
import fs from "node:fs";
import { job } from "./job.js";

const MICROS_PER_TICK = 1e4;
const roots = Object.entries(job.pids);

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const stat = (pid) => read(`/proc/${pid}/stat`).split(") ").pop().split(" ");

function read(path) {
  try {
    return fs.readFileSync(path, "utf8");
  } catch {
    return ""; // The process has just ended.
  }
}

function tree(root) {
  const pids = fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const parents = pids.map((pid) => [pid, stat(pid)[1]]);
  const walk = (pid) => [
    pid,
    ...parents.flatMap(([child, parent]) => (parent === pid ? walk(child) : [])),
  ];
  return walk(String(root));
}

/** User and system time, with that of children that have ended. */
const cpu = (root) =>
  MICROS_PER_TICK * sum(tree(root).flatMap((pid) => stat(pid).slice(11, 15).map(Number)));

/** User, nice, system, irq, softirq and steal, on all cores. */
function machineCpu() {
  const columns = read("/proc/stat").split(/\s+/);
  return MICROS_PER_TICK * sum([1, 2, 3, 6, 7, 8].map((column) => Number(columns[column])));
}

const snapshot = () => ({
  charged: roots.map(([, pid]) => cpu(pid)),
  own: sum(Object.values(process.cpuUsage())),
  machine: machineCpu(),
  at: performance.now(),
});

export function rssKiB() {
  const resident = (pid) => Number(/VmRSS:\s+(\d+)/.exec(read(`/proc/${pid}/status`))?.[1] ?? 0);
  return sum(tree(roots[0][1]).map(resident));
}

/** Starts measuring. Call the result with the moves made since. Shares are of one core. */
export function startMeter() {
  const before = snapshot();
  return (moves) => {
    const after = snapshot();
    const seconds = (after.at - before.at) / 1000;
    const share = (micros) => micros / seconds / 1e4;
    const charged = after.charged.map((micros, i) => micros - before.charged[i]);
    const own = after.own - before.own;
    return {
      moves,
      moves_per_s: moves / seconds,
      cpu_us: sum(charged) / moves,
      ...Object.fromEntries(roots.map(([name], i) => [`${name}_cpu_us`, charged[i] / moves])),
      server_pct: share(sum(charged)),
      load_pct: share(own),
      other_pct: Math.max(0, share(after.machine - before.machine - sum(charged) - own)),
    };
  };
}

export function percentile(values, fraction) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * fraction)];
}
