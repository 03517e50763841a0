import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { masked, maskedRecording } from './masks';
import { SYSTEMS, scriptsOf, simulate, transcriptOf } from './transcript';

for (const script of SYSTEMS.flatMap(scriptsOf)) {
  test(script.name, async () => {
    const { outcomes } = await simulate(script);
    expect(masked(transcriptOf(outcomes))).toBe(maskedRecording(readFileSync(script.recordingPath, 'utf8')));
  });
}
