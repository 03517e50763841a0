// Shows how near to its target a send or a consume could come if its records cost no more than in a bare loop. What
// remains is the journey of each batch through the simulation, which is timed with as many batches of one record.
import { deepStrictEqual } from 'node:assert';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serialize } from 'node:v8';
import { build } from 'vite';
import { keyedLines, saveUsualLines } from './inputs.mjs';
import { SYSTEMS } from './lab.mjs';
import { inFreshProcess, inTurns, milliseconds, report, withFolder } from './measure.mjs';
import { inFreshPage, peerByTheWall, withSite } from './page.mjs';
import { platformaticEncodes } from './peers.mjs';

const ONE_RECORD_A_BATCH = { kafka: '-X batch.size=1', fluvio: '--batch-size 1' };
/** A poll of 500 records takes from about four of the usual batches. */
const AS_MANY_POLLS = '--command-property max.poll.records=4';

/** Writes the inputs and the bare sends into `folder`, and checks that Kafka's bare send gives the peer's bytes. */
async function prepare(folder) {
  await build({
    configFile: false,
    logLevel: 'warn',
    build: {
      ssr: join(import.meta.dirname, 'bare-sends.mjs'),
      outDir: folder,
      emptyOutDir: false,
      rolldownOptions: { output: { entryFileNames: 'bare-sends.mjs', topLevelVar: false } },
    },
  });
  const bundle = pathToFileURL(join(folder, 'bare-sends.mjs'));
  const { bareSending } = await import(bundle);
  const batches = platformaticEncodes(keyedLines());
  deepStrictEqual(
    bareSending('kafka', keyedLines())().map((batch) => Buffer.from(batch)),
    batches,
  );
  const few = { count: batches.length, path: join(folder, 'few.txt') };
  writeFileSync(few.path, keyedLines({ count: few.count }).bytes);
  return { bundle, batches, few, input: saveUsualLines(folder) };
}

/** `bareOf` and `journeysOf` each give a system's job. */
async function reportBounds(what, peer, bareOf, journeysOf) {
  const jobs = SYSTEMS.flatMap((system) => [
    [`${system} bare`, bareOf(system)],
    [`${system} journeys`, journeysOf(system)],
  ]);
  const times = await inTurns({ peer, ...Object.fromEntries(jobs) });
  for (const system of SYSTEMS) {
    for (const figure of ['cold', 'warm']) {
      const [theirs, bare, journeys] = ['peer', `${system} bare`, `${system} journeys`].map(
        (job) => times[job][figure],
      );
      const title = `${system} ${what}, ${figure}`;
      report(
        `${title}: a bare loop / platformatic`,
        theirs / bare,
        {},
        `${milliseconds(bare)} and ${milliseconds(theirs)}`,
      );
      report(`${title}: with our batches`, theirs / (bare + journeys), {}, `${milliseconds(journeys)} more`);
    }
  }
}

export const bounds = () =>
  withFolder(async (folder) => {
    const { bundle, batches, few, input } = await prepare(folder);
    const path = join(folder, 'batches');
    writeFileSync(path, serialize(batches));
    const journeys = (job) => (system) =>
      inFreshProcess(job, { system, input: few, flags: ONE_RECORD_A_BATCH[system], kafkaConsumerFlags: AS_MANY_POLLS });
    const peer = 'platformatic';
    await reportBounds(
      'send',
      inFreshProcess('encode', { peer, input }),
      (system) => inFreshProcess('bareEncode', { bundle, system, input }),
      journeys('send'),
    );
    await reportBounds(
      'consume',
      inFreshProcess('decode', { peer, path }),
      (system) => inFreshProcess('bareDecode', { path, system }),
      journeys('consume'),
    );
  });

/** This follows the bundle's code in a worker. It keeps each result, as a page keeps what it has sent. */
const TIMING_CODE = `
  onmessage = async ({ data: { system, file } }) => {
    const send = bareSending(system, { bytes: new Uint8Array(await file.arrayBuffer()) });
    const kept = [];
    const [cold, , warm] = [1, 2, 3].map(() => {
      const startedAt = performance.now();
      kept.push(send());
      return (performance.now() - startedAt) / 1000;
    });
    postMessage({ cold, warm });
  };`;

const inFreshWorker = (browser, bundle, system, input) => async () => {
  const page = await browser.newPage();
  await page.setContent('<input type="file">');
  const picker = page.locator('input');
  await picker.setInputFiles(input.path);
  const times = await picker.evaluate(
    ({ files: [file] }, [code, system]) => {
      const worker = new Worker(`data:text/javascript,${encodeURIComponent(code)}`, { type: 'module' });
      worker.postMessage({ system, file });
      return new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      });
    },
    [readFileSync(bundle, 'utf8') + TIMING_CODE, system],
  );
  await page.close();
  return times;
};

export const pageBounds = () =>
  withSite(async (site) => {
    const { bundle, few, input } = await prepare(site.folder);
    await reportBounds(
      'Send in the page',
      peerByTheWall(input),
      (system) => inFreshWorker(site.browser, bundle, system, input),
      (system) => inFreshPage(site, system, few, 1),
    );
  });
