// Samples one run of a job with V8's profiler.
import { Session } from 'node:inspector/promises';
import { timed } from './measure.mjs';

/**
 * Gives the run's CPU `seconds`, and the seconds that the main thread spent in each function, the busiest first. A
 * function's time includes whatever V8 has inlined into it.
 */
export async function profiled(job) {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
  const { seconds, result } = await timed(job);
  const { nodes, samples, timeDeltas, startTime } = (await session.post('Profiler.stop')).profile;
  const frames = new Map(nodes.map(({ id, callFrame }) => [id, callFrame]));
  const functions = new Map();
  let time = startTime;
  for (const [index, id] of samples.entries()) {
    time += timeDeltas[index];
    const { functionName, url } = frames.get(id);
    if (time < result.startedAtMicroseconds || functionName === '(idle)' || url === 'node:inspector') continue;
    const name = functionName || `(unnamed in ${/([^/]*)-[\w-]{8}\.js$/.exec(url)?.[1] ?? url})`;
    functions.set(`${name} ${url}`, [name, (functions.get(`${name} ${url}`)?.[1] ?? 0) + timeDeltas[index] / 1e6]);
  }
  return { seconds, functions: [...functions.values()].sort((a, b) => b[1] - a[1]) };
}
