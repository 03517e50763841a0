const ROUNDS = 4;

export function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Buffers are freed on another thread, whose time must not fall on the next job. */
async function collect() {
  globalThis.gc();
  await new Promise((resolve) => setTimeout(resolve, 200));
}

/** The least CPU time of each job. They take turns, so that a busy moment of the machine falls on all alike. */
export async function sideBySide(jobs) {
  const best = {};
  // With none of a job's objects alive, the collection would throw away its compiled code too.
  const results = {};
  for (let round = 0; round < ROUNDS; round++) {
    // Each job runs twice in its turn, since the first run pays for what the job before it left behind.
    for (const [name, job] of Object.entries(jobs).flatMap((entry) => [entry, entry])) {
      await collect();
      const startedAt = cpuSeconds();
      // A job with a set-up of its own returns the `seconds` that count.
      results[name] = await job();
      best[name] = Math.min(best[name] ?? Infinity, results[name]?.seconds ?? cpuSeconds() - startedAt);
    }
  }
  return best;
}

/** For a job that runs in another process, whose CPU time this one cannot see. */
export const byTheWall = (job) => async () => {
  const startedAt = performance.now();
  await job();
  return { seconds: (performance.now() - startedAt) / 1000 };
};

async function bytesInUse() {
  for (let pass = 0; pass < 3; pass++) {
    await collect();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The memory that a job's result holds on to. */
export async function retainedBy(job) {
  const before = await bytesInUse();
  const result = await job();
  return { bytes: (await bytesInUse()) - before, result };
}

export const rate = (count, seconds) => `${Math.round(count / seconds / 1000).toLocaleString('en-US')}k/s`;

export const milliseconds = (seconds) => `${Math.round(seconds * 1000).toLocaleString('en-US')} ms`;

/** `target` is `{ atLeast }`, `{ atMost }` or nothing. */
export function report(what, ratio, { atLeast, atMost } = {}, detail = '') {
  const isMet = ratio >= (atLeast ?? -Infinity) && ratio <= (atMost ?? Infinity);
  const target = atLeast ? `≥ ${atLeast}` : atMost ? `≤ ${atMost}` : '';
  console.log(
    `${what.padEnd(62)}${`${ratio.toFixed(2)}×`.padStart(9)}  ${target.padEnd(7)}${(isMet ? '' : 'MISSED').padEnd(8)}${detail}`,
  );
}
