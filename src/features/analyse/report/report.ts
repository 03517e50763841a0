// Puts a whole report together: the workload, the findings, the assumptions and the commands that repeat it.
import { commandLine } from '../../../shell/quote';
import { bytesText } from '../../../sim/units';
import { counted, listed } from '../../../sim/words';
import type { KeyReport } from '../keys/report';
import type { WorkloadFacts } from '../workload-facts';
import { keyBlocks } from './key-findings';
import { markdownOf } from './markdown';
import { recordRateText, spanText } from './periods';
import { type Comparison, settingAssumptions, settingBlocks } from './setting-findings';

export const FORMAT_NAMES: Record<WorkloadFacts['format'], string> = {
  lines: 'lines',
  records: 'JSON records',
  csv: 'CSV',
  json: 'JSON',
  kcat: 'kcat -J output',
  console: 'console consumer output',
};

export function readingSentence({ source, format, names, hasTimes, timeUnit }: WorkloadFacts): string {
  const from = (role: string, fields: string[] = []): string[] =>
    fields.length > 0 ? [`the ${role} from ${listed(fields.map((name) => `'${name}'`))}`] : [];
  const parts = [
    ...from('key', names?.key),
    ...from('value', names?.value),
    ...from('time', hasTimes ? names?.time : []).map((words) => `${words} (${timeUnit})`),
    ...from('partition', format === 'csv' || format === 'json' ? names?.partition : []),
    ...from('records', names?.records),
    ...from('bytes', names?.bytes),
  ];
  return `${source} is read as ${FORMAT_NAMES[format]}${parts.length > 0 ? `, with ${listed(parts)}` : ''}.`;
}

export function sizeSentence({ records, keys, bytes, spanMs }: WorkloadFacts): string {
  const parts = [
    counted(records, 'record'),
    ...(keys === undefined ? [] : [counted(keys, 'key')]),
    ...(bytes ? [bytesText(bytes)] : []),
  ];
  return `${listed(parts)}${spanMs ? `, over ${spanText(spanMs)}` : ''}.`;
}

function keyAssumptions({ fleet, perSecond }: KeyReport): string[] {
  const clients = listed(fleet.map(({ client, instances }) => `${instances} ${client}`));
  return [
    `The producers (${clients}) take the records in turn. Partitions and shares are exact. Their bytes are those of keys and values, before serializers, batches and compression.`,
    ...(perSecond
      ? [
          `Rates are those of ${recordRateText(perSecond.records)} in all, held steady. To size for a peak, that must be the peak's rate.`,
        ]
      : []),
  ];
}

export interface Analysis {
  facts?: WorkloadFacts;
  keys?: KeyReport;
  comparison?: Comparison;
  /** The commands that repeat the analysis. */
  commands: string[][];
}

/** A fixed key is the only key that a command can hold. */
const withoutKey = (argv: string[]): string[] =>
  argv.map((word, index) => (argv[index - 1] === '--key' ? 'KEY' : word.replace(/^--key=.*/s, '--key=KEY')));

/** Notes about bad lines can quote the input, so the report only counts those lines. */
export function reportOf({ facts, keys, comparison, commands }: Analysis, showsKeys: boolean): string {
  const skipped = facts?.skipped
    ? [`${counted(facts.skipped, 'line')} could not be read, and ${facts.skipped > 1 ? 'were' : 'was'} left out.`]
    : [];
  const refused = keys?.refused ? [`The producer would refuse ${counted(keys.refused, 'record')}.`] : [];
  return markdownOf(
    'Partition Lab analysis',
    [
      { sentences: facts ? [sizeSentence(facts), readingSentence(facts), ...skipped, ...refused] : [] },
      ...(keys ? keyBlocks(keys) : []),
      ...(comparison ? settingBlocks(comparison) : []),
      { heading: 'Assumptions' },
      {
        list: [
          ...(keys ? [...keyAssumptions(keys), ...keys.caveats.map((caveat) => `Note that ${caveat}.`)] : []),
          ...(comparison ? settingAssumptions(comparison) : []),
        ],
      },
      { heading: 'To repeat this' },
      { sentences: ['Run these lines with partition-lab run, in the folder that has the files which they name.'] },
      { script: commands.map((argv) => commandLine(showsKeys ? argv : withoutKey(argv))) },
    ],
    showsKeys,
  );
}
