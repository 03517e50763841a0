import { LIMITS } from '../../sim/limits';
import { UserError } from '../../sim/user-error';
import { withCommas } from '../../sim/words';
import { utf8 } from '../../wire/bytes';
import { ByteWriter } from '../../wire/writer';
import { command } from '../command';
import { emitWritten } from '../emit-written';
import { flag, option, TEXT } from '../options';
import type { Program } from '../process';
import { emit, OutputLimitError } from '../streams';
import {
  type Conversion,
  conversionsIn,
  FLOAT_LETTERS,
  type Format,
  formatBytes,
  numberText,
  parseFormat,
  writePadded,
} from './conversions';
import { ARGUMENT_ESCAPES, FORMAT_ESCAPES, writeEscaped } from './escapes';

const CHUNK_BYTES = 2 ** 18;

function checkSize(tool: string, bytes: number): void {
  if (bytes > LIMITS.generatedBytes)
    throw new OutputLimitError(`${tool}: the output would pass the limit of ${LIMITS.generatedBytes / 2 ** 30} GiB`);
}

/** Returns false if a `\c` in the argument of `%b` ended all output. */
function writeArgument(output: ByteWriter, conversion: Conversion, argument: string): boolean {
  const { letter, precision } = conversion;
  if (letter === 'b') {
    const unescaped = new ByteWriter();
    const isWhole = writeEscaped(unescaped, argument, ARGUMENT_ESCAPES);
    writePadded(output, conversion, unescaped.written().subarray(0, precision));
    return isWhole;
  }
  if (letter === 's') writePadded(output, conversion, utf8(argument).subarray(0, precision));
  else if (letter === 'c') writePadded(output, conversion, utf8(argument || '\0').subarray(0, 1));
  else output.writeText(numberText(conversion, argument));
  return true;
}

export const printf: Program = function* (args, { stdout }) {
  const [text, ...values] = args[0] === '--' ? args.slice(1) : args;
  if (text === undefined) throw new UserError('printf: usage: printf format [arguments]', 2);
  if (args[0] !== '--' && /^-./s.test(text))
    throw new UserError(`printf: the option ${text.slice(0, 2)} is not supported here. For a format, put -- first.`, 2);
  const format = parseFormat('printf', text, `sbcdiuxXo${FLOAT_LETTERS}`);
  const slots = conversionsIn(format).length;
  const rounds = slots > 0 ? Math.max(1, Math.ceil(values.length / slots)) : 1;
  checkSize('printf', formatBytes(format) * rounds);
  const output = new ByteWriter();
  let used = 0;
  const write = (piece: Format[number]): boolean =>
    typeof piece === 'string'
      ? writeEscaped(output, piece, FORMAT_ESCAPES)
      : writeArgument(output, piece, values[used++] ?? '');
  for (let round = 0; round < rounds && format.every(write); round++)
    if (output.length >= CHUNK_BYTES) yield* emitWritten(stdout, output);
  yield* emit(stdout, output.written());
};

function seqNumber(operand: string): number {
  if (/^[-+]?\d{1,15}$/.test(operand)) return Number(operand);
  throw new UserError(`seq: '${operand}' is not supported here, only whole numbers of up to 15 digits`);
}

function seqFormat(text: string): Format {
  const format = parseFormat('seq', text, FLOAT_LETTERS);
  if (conversionsIn(format).length !== 1) throw new UserError(`seq: format '${text}' must have one %g or %f`);
  return format;
}

export const seq = command({
  summary: 'print whole numbers: seq [FIRST [STEP]] LAST',
  options: {
    format: option('-f, --format <FORMAT>', TEXT, { help: 'Text with one %g or %f' }),
    separator: option('-s, --separator <TEXT>', TEXT, { help: 'What separates numbers', default: '\n' }),
    equalWidth: flag('-w, --equal-width', { help: 'Pad with zeros', conflicts: ['format'] }),
  },
  operands: [{ name: 'NUMBER', help: 'One, two or three', repeats: true }],
  *run({ options, operands, stdout }) {
    if (operands.length > 3) throw new UserError(`seq: extra operand '${operands[3]}'`);
    const ends = [operands.length > 1 ? operands[0]! : '1', operands.at(-1)!];
    const [first, last] = ends.map(seqNumber) as [number, number];
    const step = operands.length > 2 ? seqNumber(operands[1]!) : 1;
    if (step === 0) throw new UserError("seq: invalid Zero increment value: '0'");
    const count = Math.floor((last - first) / step) + 1;
    if (count > LIMITS.generatedRecords)
      throw new OutputLimitError(`seq: the limit is ${withCommas(LIMITS.generatedRecords)} numbers`);

    const width = Math.max(...ends.map((end) => end.replace('+', '').length));
    const padded = options.equalWidth ? parseFormat('seq', `%0${width}d`, 'd') : undefined;
    const format = options.format === undefined ? padded : seqFormat(options.format);
    checkSize('seq', count * (formatBytes(format ?? []) + width + options.separator.length));
    const spell = (value: string): string =>
      format?.map((piece) => (typeof piece === 'string' ? piece : numberText(piece, value))).join('') ?? value;
    const output = new ByteWriter();
    for (let index = 0; index < count; index++) {
      output.writeText(spell(String(first + index * step)));
      output.writeText(index < count - 1 ? options.separator : '\n');
      if (output.length >= CHUNK_BYTES) yield* emitWritten(stdout, output);
    }
    yield* emit(stdout, output.written());
  },
});
