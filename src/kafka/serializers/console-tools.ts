// Confluent's console tools are Kafka's own with a different reader and formatter, and are built the same way here.

import { textLines } from '../../cluster/input-options';
import { OutgoingRecord } from '../../cluster/producer';
import { worldOf } from '../../cluster/world';
import type { Call, Command, Tool } from '../../shell/command';
import type { Option } from '../../shell/options';
import { note, type Process } from '../../shell/process';
import type { Input } from '../../shell/streams';
import type { Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { skippedFieldRemark } from '../../wire/avro-strict-json';
import { NEWLINE } from '../../wire/bytes';
import { ByteWriter } from '../../wire/writer';
import { TOOL as CONSOLE_CONSUMER } from '../commands/console-consumer';
import { TOOL as CONSOLE_PRODUCER } from '../commands/console-producer';
import { lineMessageReader, withJavaLineEnds } from '../commands/line-reader';
import { toolProperties } from '../commands/tool';
import { isTrue, type Properties } from '../config';
import { ConfigError } from '../errors';
import { loadPlugins, type Plugins } from '.';
import { classOf, PARTS, readerSetting, type SchemaFormat, SHOWS_ZEROS } from './classes';
import { REGISTRY_URL, SCHEMA_SOURCES } from './schema-settings';

const LINES_A_READ = 1000;

type Pairs = Option<string[]>;
type Text = Option<string | undefined>;

/** Makes a variant of a console tool. `adapt` changes the call before the plain tool runs. */
const variantOf = <Table extends Record<string, Option>>(
  tool: Tool,
  adapt: (call: Call<Table>) => Task<{ options: object; stdin?: Input }>,
): Tool => ({
  ...tool,
  async load() {
    const plain = (await tool.load()) as Command;
    return {
      ...plain,
      *run(call) {
        const { options, stdin = call.stdin } = yield* adapt(call as Call<Table>);
        return yield* plain.run({ ...call, stdin, options: { ...call.options, ...options } }) as Task<number>;
      },
    };
  },
});

/**
 * The real reader does the serializing, so a line that does not fit the schema ends the tool before the producer sees
 * it.
 */
function upToFirstMisfit(process: Process, reading: Properties, { serialize, skippedFields }: Plugins): Input {
  const { stdin } = process;
  let remarks = 0;
  const lines = textLines(withJavaLineEnds(stdin), undefined);
  const parser = lineMessageReader(reading, lines);
  const record = new OutgoingRecord();
  const passed = new ByteWriter();
  let failure: UserError | undefined;
  return {
    kind: 'pipe',
    *read() {
      if (failure) throw failure;
      if (!lines.next() && !((yield* lines.fill()) && lines.next())) return null;
      try {
        let count = 0;
        do {
          parser.parse(lines.line, record);
          serialize(record);
          passed.writeSpan(lines.line);
          passed.writeByte(NEWLINE);
        } while (++count < LINES_A_READ && lines.next());
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        failure = new UserError(`${error.message} (line ${lines.lineNumber})`);
      }
      for (const field of [...skippedFields!].slice(remarks)) note(process, skippedFieldRemark(field));
      remarks = skippedFields!.size;
      return passed.take();
    },
  };
}

function serializerSettings(reading: Properties, format: SchemaFormat): Map<string, string> {
  const settings = new Map([[REGISTRY_URL, 'http://localhost:8081']]);
  for (const [name, value] of reading) if (/schema|subject|\.refs$|^use\.latest/.test(name)) settings.set(name, value);
  if (reading.has('auto.register')) settings.set('auto.register.schemas', reading.get('auto.register')!);
  for (const part of PARTS) {
    const isAbsent = part === 'key' && !isTrue(reading.get('parse.key'));
    const ownClass = part === 'key' ? reading.get('key.serializer') : undefined;
    const sources = SCHEMA_SOURCES.map((name) => `${part}.${name}`);
    if (isAbsent || ownClass) for (const name of sources) settings.delete(name);
    else if (!sources.some((name) => settings.has(name)))
      throw new ConfigError(`Must provide the ${part} schema in either ${sources[0]}, ${sources[1]}, or ${sources[2]}`);
    if (!isAbsent) settings.set(readerSetting(part), ownClass ?? classOf(format, 'Serializer'));
  }
  return settings;
}

export const producerTool = (format: SchemaFormat): Tool =>
  variantOf<{
    topic: Option<string>;
    properties: Pairs;
    oldProperties: Pairs;
    readerConfig: Text;
    readerProperties: Pairs;
    oldReaderProperties: Pairs;
  }>(CONSOLE_PRODUCER, function* (call) {
    const { topic, readerConfig, readerProperties, oldReaderProperties, oldProperties } = call.options;
    const reading = yield* toolProperties(call, readerConfig, [...readerProperties, ...oldReaderProperties]);
    const settings = serializerSettings(reading, format);
    const plugins = (yield* loadPlugins(worldOf(call), topic, settings)).create('forecast');
    // The tool refuses the old flag and the new one together.
    const flag = oldProperties.length > 0 ? 'oldProperties' : 'properties';
    return {
      options: { [flag]: [...call.options[flag], ...[...settings].map((pair) => pair.join('='))] },
      stdin: upToFirstMisfit(call, reading, plugins),
    };
  });

export const consumerTool = (format: SchemaFormat): Tool =>
  variantOf<{
    keyDeserializer: Text;
    formatterConfig: Text;
    formatterProperties: Pairs;
    oldFormatterProperties: Pairs;
  }>(CONSOLE_CONSUMER, function* (call) {
    const { keyDeserializer, formatterConfig, formatterProperties, oldFormatterProperties } = call.options;
    const given = yield* toolProperties(call, formatterConfig, [...formatterProperties, ...oldFormatterProperties]);
    const own = classOf(format, 'Deserializer');
    const flag = oldFormatterProperties.length > 0 ? 'oldFormatterProperties' : 'formatterProperties';
    return {
      options: {
        [flag]: [...call.options[flag], SHOWS_ZEROS],
        keyDeserializer: keyDeserializer ?? given.get('key.deserializer') ?? own,
        valueDeserializer: own,
      },
    };
  });
