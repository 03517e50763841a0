import { once } from 'node:events';
import { runEntries } from '../engine/run-script';
import { scriptEntries } from '../shell/language/script';
import { filesUnder, readNamedText } from './real-files';
import { SEED, STANDARD_OUTPUTS, subcommand } from './subcommand';

/** A slow reader holds the script up, so that output does not pile up in memory. */
const keepUp = (): Promise<void> | undefined =>
  process.stdout.writableNeedDrain ? once(process.stdout, 'drain').then() : undefined;

export const run = subcommand({
  summary: 'Run a script or a transcript in virtual time',
  operands: [{ name: 'FILE', help: '- is standard input' }],
  options: { seed: SEED },
  async run({ operands: [path], options: { seed } }) {
    const entries = scriptEntries(await readNamedText(path!));
    const options = { seed, host: filesUnder(process.cwd()), afterEvent: keepUp };
    return (await runEntries(entries, { outputsFor: () => STANDARD_OUTPUTS }, options)).status;
  },
});
