// Implements tr, uniq and jq, as far as tutorials use them.
import { UserError } from '../../sim/user-error';
import { NEWLINE, textOf, utf8 } from '../../wire/bytes';
import { ByteWriter } from '../../wire/writer';
import { command } from '../command';
import { emitWritten } from '../emit-written';
import { flag } from '../options';
import { emit } from '../streams';
import { FORMAT_ESCAPES, writeEscaped } from './escapes';
import { eachInput, FILES, filterLines } from './inputs';

const CLASSES = new Map(
  Object.entries({
    lower: 'a-z',
    upper: 'A-Z',
    alpha: 'A-Za-z',
    alnum: '0-9A-Za-z',
    digit: '0-9',
    blank: '\t ',
    space: '\t-\r ',
  }),
);
const DASH = 0x2d;

function byteSet(text: string): number[] {
  const written = new ByteWriter();
  const plain = text.replace(/\[:(\w+):\]|\[.\*\d*\]|\[=.=\]/g, (whole, name) => {
    if (!CLASSES.has(name)) throw new UserError(`tr: ${whole} is not supported here`, 2);
    return CLASSES.get(name)!;
  });
  writeEscaped(written, plain, FORMAT_ESCAPES);
  const bytes = written.written();
  const set: number[] = [];
  for (let index = 0; index < bytes.length; index++) {
    const first = bytes[index]!;
    if (bytes[index + 1] === DASH && index + 2 < bytes.length) index += 2;
    if (bytes[index]! < first) throw new UserError(`tr: a range in '${text}' is in reverse order`);
    for (let byte = first; byte <= bytes[index]!; byte++) set.push(byte);
  }
  return set;
}

export const tr = command({
  summary: 'replace or delete characters',
  options: {
    deletes: flag('-d, --delete', { help: 'Delete the characters of SET' }),
    squeezes: flag('-s, --squeeze-repeats', { help: 'Keep one of each run of a character in the last set' }),
  },
  operands: [
    { name: 'SET', help: 'Such as a-z' },
    { name: 'REPLACEMENTS', help: 'Such as A-Z', optional: true },
  ],
  *run({ options: { deletes, squeezes }, operands, stdin, stdout }) {
    const [from, to] = operands.map(byteSet);
    if (deletes === squeezes && !to?.length) throw new UserError(`tr: missing operand after '${operands[0]}'`);
    if (deletes && !squeezes && to) throw new UserError(`tr: extra operand '${operands[1]}'`);
    const replacements = Int16Array.from({ length: 256 }, (_, byte) => byte);
    for (const [index, byte] of from!.entries())
      replacements[byte] = deletes ? -1 : (to?.[index] ?? to?.at(-1) ?? byte);
    const squeezed = new Set(squeezes ? (to ?? from) : []);
    const kept = new ByteWriter();
    let last = -1;
    for (let chunk = yield* stdin.read(); chunk; chunk = yield* stdin.read()) {
      for (const given of chunk) {
        const byte = replacements[given]!;
        if (byte < 0 || (byte === last && squeezed.has(byte))) continue;
        kept.writeByte(byte);
        last = byte;
      }
      yield* emitWritten(stdout, kept);
    }
  },
});

export const uniq = command({
  summary: 'print each run of equal lines once',
  options: {
    counts: flag('-c, --count', { help: 'Print how long each run is' }),
    repeated: flag('-d, --repeated', { help: 'Print only lines that repeat' }),
  },
  operands: [{ ...FILES, repeats: false }],
  run: (call) =>
    eachInput('uniq', call.operands, call, function* (input) {
      const run = new ByteWriter();
      let count = 0;
      function endRun(output: ByteWriter): void {
        if (count === 0 || (call.options.repeated && count === 1)) return;
        if (call.options.counts) output.writeText(`${String(count).padStart(7)} `);
        output.writeBytes(run.written());
        output.writeByte(NEWLINE);
      }
      yield* filterLines(input, call.stdout, (line, kept) => {
        if (count > 0 && line.equals(run.written())) count++;
        else {
          endRun(kept);
          run.length = 0;
          run.writeSpan(line);
          count = 1;
        }
      });
      const last = new ByteWriter();
      endRun(last);
      yield* emitWritten(call.stdout, last);
    }),
});

export const tee = command({
  summary: 'copy standard input to files and to standard output',
  options: { appends: flag('-a, --append', { help: 'Add to the files' }) },
  operands: [{ name: 'FILE', help: 'A file to write', optional: true, repeats: true }],
  *run({ options, operands, shell: { files }, stdin, stdout }) {
    const outputs = [stdout];
    for (const path of operands.filter((each) => each !== '/dev/null'))
      outputs.push(options.appends ? yield* files.append(path) : files.create(path));
    for (let chunk = yield* stdin.read(); chunk; chunk = yield* stdin.read())
      for (const output of outputs) yield* emit(output, chunk);
  },
});

const PATH_STEP = /\.([A-Za-z_]\w*)|\.?\["([^"]*)"\]|\.?\[(\d*)\]|(fromjson)|\{\s*(\w+)\s*:\s*tojson\s*\}|[.|\s]|(.)/gs;
const JSON_TOKEN = /"(?:\\.|[^"\\])*"|[^\s"{}[\]]+|\S/g;

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new UserError(`jq: error: ${text.slice(0, 40)} is not JSON`, 5);
  }
}

/** Compiles a path such as `.a[0].b` to one function for each of its steps. */
function pathSteps(filter: string): ((value: unknown) => unknown[])[] {
  return [...filter.matchAll(PATH_STEP)].flatMap(([, name, quoted, index, fromJson, wrapper, other]) => {
    if (other)
      throw new UserError(
        `jq: only paths, such as .a[0].b, fromjson and {name: tojson} are supported here, not ${filter}`,
        2,
      );
    if (fromJson) return (value: unknown) => [parsedJson(String(value))];
    if (wrapper) return (value: unknown) => [{ [wrapper]: JSON.stringify(value) }];
    const key = name ?? quoted ?? index;
    if (key === undefined) return [];
    return (value: unknown) => {
      if (typeof value !== 'object') throw new UserError(`jq: error: Cannot index ${typeof value} with "${key}"`, 5);
      if (index === '') return Object.values(value ?? []);
      return [value && Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : null];
    };
  });
}

export const jq = command({
  summary: 'print JSON, or a part of it',
  options: {
    raw: flag('-r, --raw-output', { help: 'Print a string without its quotes' }),
    compact: flag('-c, --compact-output', { help: 'Print each value on one line' }),
  },
  operands: [{ name: 'PATH', help: 'Such as .a[0].b', optional: true }, FILES],
  run(call) {
    const [filter = '.', ...paths] = call.operands;
    const steps = pathSteps(filter);
    const shown = (value: unknown): string =>
      call.options.raw && typeof value === 'string' ? value : JSON.stringify(value, null, call.options.compact ? 0 : 2);
    return eachInput('jq', paths, call, function* (input) {
      let pending = '';
      let depth = 0;
      yield* filterLines(input, call.stdout, (line, kept) => {
        for (const token of textOf(line.toBytes()).match(JSON_TOKEN) ?? []) {
          pending += token;
          depth += Number('{['.includes(token)) - Number('}]'.includes(token));
          if (depth > 0) continue;
          const values = steps.reduce((found, step) => found.flatMap(step), [parsedJson(pending)]);
          for (const value of values) kept.writeBytes(utf8(`${shown(value)}\n`));
          pending = '';
        }
      });
      if (pending) parsedJson(pending);
    });
  },
});
