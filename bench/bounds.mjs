// Shows how near to its target a send or a consume could come if its records cost no more than in a bare loop. What
// remains is the journey of each batch through the simulation, which is timed with as many batches of one record.
import { deepStrictEqual } from 'node:assert';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { bareEncodes, withRoomAfter } from './bare.mjs';
import { keyedLines, saveUsualLines } from './inputs.mjs';
import { SYSTEMS } from './lab.mjs';
import { inFreshProcess, inTurns, milliseconds, report, withFolder } from './measure.mjs';
import { platformaticEncodes } from './peers.mjs';

const ONE_RECORD_A_BATCH = { kafka: '-X batch.size=1', fluvio: '--batch-size 1' };
/** A poll of 500 records takes from about four of the usual batches. */
const AS_MANY_POLLS = '--command-property max.poll.records=4';

function reportBounds(what, { peer, bare, ...journeys }) {
  for (const figure of ['cold', 'warm']) {
    const detail = `${milliseconds(bare[figure])} and ${milliseconds(peer[figure])}`;
    report(`${what}: a bare loop / platformatic, ${figure}`, peer[figure] / bare[figure], {}, detail);
    for (const system of SYSTEMS) {
      const seconds = journeys[system][figure];
      const title = `${what}: that loop plus ${system}'s batches, ${figure}`;
      report(title, peer[figure] / (bare[figure] + seconds), {}, `${milliseconds(seconds)} more`);
    }
  }
}

export const bounds = () =>
  withFolder(async (folder) => {
    const input = saveUsualLines(folder);
    const batches = platformaticEncodes(keyedLines());
    deepStrictEqual(
      bareEncodes(withRoomAfter(keyedLines())).map((batch) => Buffer.from(batch)),
      batches,
    );
    const path = join(folder, 'batches');
    writeFileSync(path, serialize(batches));
    const few = { count: batches.length, path: join(folder, 'few.txt') };
    writeFileSync(few.path, keyedLines({ count: few.count }).bytes);
    const journeys = (job) =>
      Object.fromEntries(
        SYSTEMS.map((system) => [
          system,
          inFreshProcess(job, {
            system,
            input: few,
            flags: ONE_RECORD_A_BATCH[system],
            kafkaConsumerFlags: AS_MANY_POLLS,
          }),
        ]),
      );
    const peer = 'platformatic';
    const sending = await inTurns({
      peer: inFreshProcess('encode', { peer, input }),
      bare: inFreshProcess('bareEncode', { input }),
      ...journeys('send'),
    });
    reportBounds('send', sending);
    const consuming = await inTurns({
      peer: inFreshProcess('decode', { peer, path }),
      bare: inFreshProcess('bareDecode', { path }),
      ...journeys('consume'),
    });
    reportBounds('consume', consuming);
  });
