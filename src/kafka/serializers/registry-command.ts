// `lab registry` stands in for the Schema Registry's REST interface.
import { worldOf } from '../../cluster/world';
import type { Operand } from '../../shell/arguments';
import { command, type Group, loaded } from '../../shell/command';
import { flag, oneOf, option, TEXT } from '../../shell/options';
import { printLine, printLines } from '../../shell/streams';
import { plainTable } from '../../shell/table';
import { readText } from '../../shell/text-input';
import { UserError } from '../../sim/user-error';
import { FORMATS, needsSchema } from './classes';
import { COMPATIBILITY_LEVELS, registryIn } from './registry';
import { loadSchema } from './schema-settings';

const SUBJECT: Operand = { name: 'SUBJECT', help: 'Such as orders-value' };

const list = command({
  summary: "List every subject's versions",
  options: { json: flag('--json', { help: 'Print one line of JSON' }) },
  run(call) {
    const rows = registryIn(worldOf(call)).versions();
    const table = plainTable([['SUBJECT', 'VERSION', 'ID', 'FORMAT', 'COMPATIBILITY'], ...rows.map(Object.values)]);
    printLines(call.stdout, call.options.json ? [JSON.stringify(rows)] : table);
  },
});

const show = command({
  summary: 'Print a schema',
  options: {},
  operands: [{ name: 'ID', help: 'Its id' }],
  run(call) {
    const id = call.operands[0]!;
    const schema = registryIn(worldOf(call)).schema(Number(id));
    if (!schema) throw new UserError(`Schema ${id} not found; error code: 40403`);
    printLine(call.stdout, schema.text.trimEnd());
  },
});

const register = command({
  summary: "Make a schema a subject's next version, and print its id",
  options: {
    format: option('--format <FORMAT>', oneOf(FORMATS.filter(needsSchema)), { help: 'Its kind', default: 'avro' }),
  },
  operands: [SUBJECT, { name: 'FILE', help: 'The schema' }],
  *run(call) {
    const [subject, path] = call.operands as [string, string];
    const schema = yield* loadSchema(call.options.format, readText(yield* call.shell.files.read(path), path), path);
    printLine(call.stdout, String(registryIn(worldOf(call)).register(subject, schema)));
  },
});

const compatibility = command({
  summary: 'Set what a new version must be compatible with',
  options: { subject: option('--subject <SUBJECT>', TEXT, { help: 'Only for this subject' }) },
  operands: [{ name: 'LEVEL', help: COMPATIBILITY_LEVELS.join(', ') }],
  run(call) {
    const registry = registryIn(worldOf(call));
    const level = oneOf(COMPATIBILITY_LEVELS).parse(call.operands[0]!.toUpperCase());
    if (call.options.subject === undefined) registry.defaultLevel = level;
    else registry.levels.set(call.options.subject, level);
  },
});

export const REGISTRY: Group = {
  summary: "Look at and change Kafka's Schema Registry",
  commands: {
    list: loaded(list),
    show: loaded(show),
    register: loaded(register),
    compatibility: loaded(compatibility),
  },
};
