// What this process was asked to do: `name`, `protocol`, `port`, `pids` (the process trees to
// charge, the server's first), `scale`, `runs` and the job's own settings.
export const job = JSON.parse(process.argv[2]);

/** A count at the job's scale. */
export const scaled = (count) => Math.max(1, Math.round(count * job.scale));

/** A time at the job's scale, in milliseconds. */
export const lasting = (seconds) => seconds * 1000 * Math.min(1, Math.max(job.scale, 0.1));

export function report(name, figures) {
  console.log(JSON.stringify({ name, ...figures }));
}

/** A figure measured past an error would mean nothing, so any error ends the job. */
export function fail(reason) {
  console.error(reason);
  process.exit(1);
}

/** Calls `work(number, lane)` for each number below `count`, `width` at a time. */
export async function inLanes(count, work, width = 20) {
  const results = [];
  let next = 0;
  const lanes = Array.from({ length: width }, async (_, lane) => {
    while (next < count) {
      const number = next++;
      results[number] = await work(number, lane);
    }
  });
  await Promise.all(lanes);
  return results;
}
