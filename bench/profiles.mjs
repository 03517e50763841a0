// Prints where the CPU time goes in each job that misses a target.
import { saveUsualLines } from './inputs.mjs';
import { SYSTEMS } from './lab.mjs';
import { inFreshProcess, milliseconds, withFolder } from './measure.mjs';

const FUNCTIONS_SHOWN = 8;

function printProfile(what, job, options) {
  const { seconds, functions } = inFreshProcess(job, { ...options, isProfiled: true })();
  const share = (part) => `${Math.round((100 * part) / seconds)}%`;
  const mainSeconds = functions.reduce((sum, [, part]) => sum + part, 0);
  const busiest = functions.slice(0, FUNCTIONS_SHOWN).map(([name, part]) => `${name} ${share(part)}`);
  console.log(
    `${what}: ${milliseconds(seconds)}, with ${share(Math.max(0, seconds - mainSeconds))} on V8's own threads`,
  );
  console.log(`  ${busiest.join(', ')}`);
}

export const profiles = () =>
  withFolder((folder) => {
    const input = saveUsualLines(folder);
    for (const job of ['send', 'consume'])
      for (const system of SYSTEMS)
        for (const isColdOnly of [true, false])
          printProfile(`${system} ${job}, ${isColdOnly ? 'cold' : 'warm'}`, job, { system, input, isColdOnly });
    printProfile('steady traffic without keys', 'steady', { isKeyed: false });
    printProfile('steady traffic with keys', 'steady', { isKeyed: true });
    printProfile('10,000 list updates with new elements', 'growingLists', { count: 10_000, isColdOnly: true });
  });
