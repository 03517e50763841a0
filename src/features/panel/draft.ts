import type { System } from '../../cluster/system';
import type { SystemName } from '../../cluster/system-names';
import type { DateOrder } from '../../engine/workload/numbers';

/** Which fields of a CSV file, of JSON objects or of an export make up each record. The names are those of the options. */
export interface FieldChoice {
  inputFormat: 'csv' | 'json' | 'kcat' | 'console';
  keyFields?: string[];
  valueField?: string[];
  timeField?: string;
  dateOrder?: DateOrder;
  partitionField?: string;
  join?: string;
  noKey?: boolean;
  noTimes?: boolean;
  noHeader?: boolean;
  recordsColumn?: string;
  bytesColumn?: string;
  /** Is false while these fields are the producer panel's guess, which Analyse replaces. It adds no option to a command. */
  isFinal?: false;
}

/** A draft is what the producer panel holds. */
export interface Draft {
  system: SystemName;
  topic: string;
  text: string;
  keyMode: 'none' | 'fixed' | 'separator';
  key: string;
  separator: string;
  /** `raw` makes one record of everything, and `json` takes each line as `lab produce --json` does. */
  shape: 'lines' | 'raw' | 'json';
  awaitEach: boolean;
  /** With this, `keyMode` and `shape` do not apply. */
  fields?: FieldChoice;
  /** Records a second. Without it, records keep their own times, or else come all at once. */
  rate?: number;
  /** Such as `java=24,sarama=12`. */
  fleet?: string;
  /** Further arguments of `lab produce`, for one send. */
  extraArguments?: string[];
  /** Only the fields that the user changed are here. */
  settings: Record<string, string>;
  /** These files, such as a schema, are written in the panel. Each is stored at Send, if a setting names it. */
  files: Record<string, string>;
}

/** The panel's command uses this name for the typed records, because `records.txt` is a built-in sample. */
export const TYPED_RECORDS_FILE = 'my_records.txt';

export const usedFiles = ({ files, settings }: Draft): [name: string, text: string][] =>
  Object.entries(files).filter(([name]) => Object.values(settings).includes(name));

export function keyRuleOf({ keyMode, key, separator, shape, fields }: Draft): { key?: string; keySeparator?: string } {
  if (fields || keyMode === 'none' || shape === 'json') return {};
  if (keyMode === 'fixed') return { key };
  return shape === 'raw' ? {} : { keySeparator: separator };
}

/** `--key :` reads better than `--key=:`, but only the second is safe for any value. */
const withValue = (flag: string, value: string | undefined): string[] =>
  value === undefined ? [] : value.startsWith('-') ? [`${flag}=${value}`] : [flag, value];

export function settingArguments({ settings, fleet }: Pick<Draft, 'settings' | 'fleet'>, system: System): string[] {
  // A fleet stands for the client, so that a value which is only one client's default is still given to the others.
  const others = fleet === undefined ? settings : { ...settings, client: fleet };
  return Object.entries(settings).flatMap(([name, value]) => system.fieldArguments(name, value, others));
}

/** Builds the arguments of `lab produce` that follow its topic. */
export function argumentsOf(draft: Draft, system: System): string[] {
  const { key, keySeparator } = keyRuleOf(draft);
  const { awaitEach } = draft;
  const shape = draft.fields ? 'lines' : draft.shape;
  return [
    ...withValue('--key', key),
    ...withValue('--key-separator', keySeparator),
    ...(shape === 'lines' ? [] : [`--${shape}`]),
    ...(awaitEach || shape === 'raw' ? ['--await-each'] : []),
    ...settingArguments(draft, system),
  ];
}

/** `{ timeField: 'ts' }` becomes `--time-field ts`. A list repeats its option, and false leaves it out. */
export const flagsOf = (values: object): string[] =>
  Object.entries(values).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return [value ?? false]
      .flat()
      .flatMap((each) => (each === true ? [flag] : each === false ? [] : withValue(flag, String(each))));
  });

/** The options that choose fields, by their names in `lab produce`. */
export function fieldOptionsOf({ fields }: Draft): object {
  const { keyFields, ...others } = fields ?? {};
  return { ...others, [fields?.inputFormat === 'csv' ? 'column' : 'field']: keyFields };
}

export function produceCommandOf(draft: Draft, system: System): string[] {
  const { rate, fleet, extraArguments = [] } = draft;
  const args = [
    ...argumentsOf(draft, system),
    ...flagsOf({ ...fieldOptionsOf(draft), rate, fleet }),
    ...extraArguments,
  ];
  return draft.topic.startsWith('-')
    ? ['lab', 'produce', draft.system, ...args, '--', draft.topic]
    : ['lab', 'produce', draft.system, draft.topic, ...args];
}
