// The producer's settings, declared once for `fluvio produce`, `lab produce`, help, completion and the page.
import { DURATION } from '../../shell/duration';
import { type OptionValues, option, repeated, TEXT, unmodelled, type ValueType } from '../../shell/options';
import { UserError } from '../../sim/user-error';
import { CODEC_NAMES, type CodecName } from '../../wire/codecs/codec';
import type { Pipeline } from '../smartmodules/pipeline';

/** An unsigned integer, with the complaints of Rust's parser. */
const UNSIGNED: ValueType<number> = {
  parse(text) {
    if (text === '') throw new UserError('cannot parse integer from empty string');
    if (!/^\+?\d+$/.test(text)) throw new UserError('invalid digit found in string');
    if (Number(text) >= 2 ** 64) throw new UserError('number too large to fit in target type');
    return Number(text);
  },
};

/** clap reads a 32-bit number as a wider one, and then checks its range. */
export const U32: ValueType<number> = {
  parse(text) {
    const value = UNSIGNED.parse(text.replace(/^-(?=\d)/, ''));
    if (text.startsWith('-') || value >= 2 ** 32) throw new UserError(`${text} is not in 0..=4294967295`);
    return value;
  },
};

export function inAnyCase<T>(type: ValueType<T>): ValueType<T> {
  return { ...type, parse: (text) => type.parse(text.toLowerCase()) };
}

export const codecAmong = <T extends string>(
  choices: readonly T[],
  complaint: (text: string) => string,
): ValueType<T> => ({
  choices,
  parse(text) {
    const name = choices.find((known) => known === text.toLowerCase());
    if (!name) throw new UserError(complaint(text));
    return name;
  },
});

const COMPRESSION = codecAmong(CODEC_NAMES, (text) => `unknown compression format: ${text}`);

export const pascalCase = (name: string): string =>
  name.replace(/(?:^|[_-])(.)/g, (_, letter: string) => letter.toUpperCase());

/** Fluvio takes `read_committed`, `ReadCommitted`, `readCommitted` and `readcommitted` alike. */
function spelledAnyWay<const T extends string>(what: string, choices: readonly T[]): ValueType<T> {
  const snakeCase = (name: string): string => name.replaceAll('-', '_');
  return {
    choices,
    parse(text) {
      const found = choices.find((name) => {
        const pascal = pascalCase(name);
        return [name, snakeCase(name), pascal, name[0] + pascal.slice(1), pascal.toLowerCase()].includes(text);
      });
      if (found) return found;
      throw new UserError(
        `unrecognized ${what}: ${text}. Supported: ${choices.map((name) => `${snakeCase(name)} (${pascalCase(name)})`).join(', ')}`,
      );
    },
  };
}

export const ISOLATION = spelledAnyWay('isolation', ['read_committed', 'read_uncommitted']);

const PARAMETER: ValueType<string> = {
  parse(text) {
    if (!text.includes('=')) throw new UserError(`Invalid argument: invalid KEY=value: no \`=\` found in \`${text}\``);
    return text;
  },
};

const ONE_MODULE = ['smartmodule', 'smartmodulePath'];

export const SMARTMODULE_OPTIONS = {
  smartmodule: option('--smartmodule <SMARTMODULE>', TEXT, {
    help: 'Have the SPU run this stored SmartModule on the records',
    aliases: ['--sm'],
    conflicts: ['smartmodulePath'],
  }),
  smartmodulePath: option('--smartmodule-path <SMARTMODULE_PATH>', TEXT, {
    help: 'Have the SPU run this .wasm or .js file on the records, such as fluvio_smartmodule_map.wasm',
    aliases: ['--sm_path'],
  }),
  aggregateInitial: option('--aggregate-initial <AGGREGATE_INITIAL>', TEXT, {
    help: "What an aggregate SmartModule's accumulator starts as",
    aliases: ['--a-init'],
    requires: ONE_MODULE,
  }),
  params: repeated('-e, --params <PARAMS>', PARAMETER, {
    help: "A parameter for the SmartModule's init, as key=value. It can be repeated",
    requires: ONE_MODULE,
  }),
  transforms: option('-t, --transforms <TRANSFORMS>', TEXT, {
    help: 'A YAML file that lists a chain of stored SmartModules',
    aliases: ['--transforms-file'],
    conflicts: ONE_MODULE,
  }),
  transformsLine: repeated('--transforms-line <TRANSFORMS_LINE>', TEXT, {
    help: 'One step of a chain, as JSON such as {"uses":"infinyon/jolt@0.4.1","with":{"spec":[...]}}. It can be repeated',
    aliases: ['--transform'],
    conflicts: [...ONE_MODULE, 'transforms'],
  }),
};

export type SmartModuleOptions = OptionValues<typeof SMARTMODULE_OPTIONS>;

export const PRODUCER_OPTIONS = {
  compression: option('--compression <COMPRESSION>', COMPRESSION, {
    help: "The codec for each batch. Without it, the topic's own is used",
  }),
  linger: option('--linger <LINGER>', DURATION, {
    help: "How long a batch that is not full waits for more records, such as '150ms' or '20s'",
  }),
  batchSize: option('--batch-size <BATCH_SIZE>', UNSIGNED, {
    help: 'A batch leaves at once when it has this many bytes, before compression',
    default: '16384',
  }),
  maxRequestSize: option('--max-request-size <MAX_REQUEST_SIZE>', UNSIGNED, {
    help: 'A record is refused if its batch would pass this many bytes, before compression',
    default: '1048576',
  }),
  isolation: option('--isolation <ISOLATION>', ISOLATION, {
    help: 'Whether the answer waits for every replica (read_committed) or only for the leader',
    default: 'read_uncommitted',
  }),
  deliverySemantic: option(
    '--delivery-semantic <DELIVERY_SEMANTIC>',
    spelledAnyWay('delivery semantic', ['at-most-once', 'at-least-once']),
    {
      help: 'Whether to wait for an answer and retry (at-least-once) or to send and forget',
      default: 'at-least-once',
    },
  ),
  ...SMARTMODULE_OPTIONS,
  partition: option('-p, --partition <integer>', U32, {
    help: 'Send every record to this partition, whatever its key',
  }),
  ...unmodelled('-m, --mirror <MIRROR>'),
};

export type ProducerOptions = OptionValues<typeof PRODUCER_OPTIONS>;

/** The options, with what the topic and the cluster decide filled in. */
export interface ProducerSettings extends ProducerOptions {
  compression: CodecName;
  linger: number;
  pipeline: Pipeline | undefined;
}
