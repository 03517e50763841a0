// Runs one job in a process of its own, and prints its times as JSON. The first run is cold, and the third is warm.
// Each process loads only the library that it measures, and reads its input before the clock starts.
import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { timed } from './measure.mjs';

const WARM_RUN = 3;

const linesAt = ({ path, count }) => ({ count, bytes: new Uint8Array(readFileSync(path)) });

const JOBS = {
  send: async ({ system, input, replicas, flags }) =>
    (await import('./lab.mjs')).sending(system, linesAt(input), { replicas, flags }),
  consume: async ({ system, input, ...options }) =>
    (await import('./lab.mjs')).consuming(system, linesAt(input), options),
  steady: async ({ isKeyed }) => (await import('./costs.mjs')).streaming(isKeyed),
  growingLists: async ({ count }) => (await import('./costs.mjs')).updatingLists(count, Infinity),
  async bareEncode({ bundle, system, input }) {
    const [{ bareSending }, { crc32c }] = [await import(bundle), await import('@node-rs/crc32')];
    return bareSending(system, linesAt(input), crc32c);
  },
  async bareDecode({ path, system }) {
    const [{ bareDecodes }, batches] = [await import('./bare.mjs'), deserialize(readFileSync(path))];
    return () => bareDecodes(batches, system === 'fluvio');
  },
  async encode({ peer, input }) {
    const [encode, lines] = [(await import('./peers.mjs')).ENCODERS[peer], linesAt(input)];
    return () => encode(lines);
  },
  async decode({ peer, path }) {
    const [decode, batches] = [(await import('./peers.mjs')).DECODERS[peer], deserialize(readFileSync(path))];
    return () => decode(batches);
  },
};

const options = JSON.parse(process.argv[3]);
const job = await JOBS[process.argv[2]](options);
const runCount = options.isColdOnly ? 1 : WARM_RUN;
const runs = [];
while (runs.length < (options.isProfiled ? runCount - 1 : runCount)) runs.push(await timed(job));
const [cold, warm] = [runs[0], runs[WARM_RUN - 1]];
const figures = options.isProfiled
  ? await (await import('./profiler.mjs')).profiled(job)
  : { cold: cold.seconds, warm: warm?.seconds, coldWall: cold.wallSeconds, warmWall: warm?.wallSeconds };
console.log(JSON.stringify(figures));
