import { LIMITS } from '../../sim/limits';
import { UserError } from '../../sim/user-error';
import { withCommas } from '../../sim/words';
import { NEWLINE } from '../../wire/bytes';
import { ByteWriter } from '../../wire/writer';
import type { Program } from '../process';
import { emit } from '../streams';
import { CONVERSION, convert, formatBytes } from './conversions';

const CHUNK_BYTES = 2 ** 18;
const SIMPLE_ESCAPES: Record<string, number> = { a: 7, b: 8, e: 27, f: 12, n: 10, r: 13, t: 9, v: 11, '\\': 92 };
/** A format takes `\101`; echo and `%b` take `\0101`. */
const FORMAT_ESCAPE = /(\\(?:x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|[0-7]{1,3}|[abefnrtv\\"']))/;
const ARGUMENT_ESCAPE = /(\\(?:x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|0[0-7]{0,3}|[abefnrtv\\]))/;

function writeEscaped(output: ByteWriter, text: string, escapes: RegExp): void {
  for (const [index, piece] of text.split(escapes).entries()) {
    const letter = piece[1]!;
    if (index % 2 === 0) output.writeText(piece);
    else if (letter === 'x') output.writeByte(Number.parseInt(piece.slice(2), 16));
    else if (/u/i.test(letter))
      output.writeText(String.fromCodePoint(Math.min(Number.parseInt(piece.slice(2), 16), 0x10ffff)));
    else if (/\d/.test(letter)) output.writeByte(Number.parseInt(piece.slice(1), 8));
    else output.writeByte(SIMPLE_ESCAPES[letter] ?? letter.charCodeAt(0));
  }
}

export const echo: Program = function* (args, { stdout }) {
  const firstWord = args.findIndex((argument) => !/^-[neE]+$/.test(argument));
  const flags = (firstWord < 0 ? args : args.slice(0, firstWord)).join('');
  const text = firstWord < 0 ? '' : args.slice(firstWord).join(' ');
  const output = new ByteWriter();
  const hasEscapes = flags.lastIndexOf('e') > flags.lastIndexOf('E');
  // \c ends the output.
  const cut = hasEscapes ? [...text.matchAll(/\\./g)].find(([pair]) => pair === '\\c')?.index : undefined;
  if (hasEscapes) writeEscaped(output, text.slice(0, cut), ARGUMENT_ESCAPE);
  else output.writeText(text);
  if (!flags.includes('n') && cut === undefined) output.writeByte(NEWLINE);
  yield* emit(stdout, output.written());
};

function checkSize(tool: string, bytes: number): void {
  if (bytes > LIMITS.generatedBytes)
    throw new UserError(`${tool}: the output would pass the limit of ${LIMITS.generatedBytes / 2 ** 30} GiB`);
}

export const printf: Program = function* (args, { stdout }) {
  const [format, ...values] = args[0] === '--' ? args.slice(1) : args;
  if (format === undefined) throw new UserError('printf: usage: printf format [arguments]', 2);
  const conversions = [...format.matchAll(CONVERSION)];
  const slots = conversions.filter((conversion) => conversion[4] !== '%').length;
  checkSize('printf', formatBytes('printf', format) * (slots > 0 ? Math.max(1, values.length / slots) : 1));
  const output = new ByteWriter();
  let used = 0;
  do {
    let position = 0;
    for (const conversion of conversions) {
      writeEscaped(output, format.slice(position, conversion.index), FORMAT_ESCAPE);
      position = conversion.index + conversion[0].length;
      if (conversion[4] === '%') output.writeText('%');
      else if (conversion[4] === 'b') writeEscaped(output, values[used++] ?? '', ARGUMENT_ESCAPE);
      else output.writeText(convert(conversion, values[used++] ?? ''));
    }
    writeEscaped(output, format.slice(position), FORMAT_ESCAPE);
    if (output.length >= CHUNK_BYTES) yield* emit(stdout, output.take());
  } while (used > 0 && used < values.length);
  yield* emit(stdout, output.written());
};

export const seq: Program = function* (args, { stdout }) {
  const operands = [...args];
  const takeValue = (flag: string): string | undefined => {
    const at = operands.findIndex((argument) => argument.startsWith(flag));
    return at < 0 ? undefined : operands.splice(at, 1)[0]!.slice(2) || operands.splice(at, 1)[0];
  };
  const separator = takeValue('-s') ?? '\n';
  const format = takeValue('-f');
  const isPadded = operands[0] === '-w' && operands.shift();
  const wrong = operands.find((operand) => !/^-?\d{1,15}$/.test(operand));
  if (wrong !== undefined)
    throw new UserError(
      `seq: '${wrong}' is not supported here. Usage: seq [-w] [-s TEXT] [-f FORMAT] [FIRST [STEP]] LAST, in whole numbers of up to 15 digits`,
    );
  if (operands.length < 1 || operands.length > 3)
    throw new UserError(`seq: ${operands.length === 0 ? 'missing' : 'extra'} operand`);
  const last = Number(operands.at(-1));
  const first = operands.length > 1 ? Number(operands[0]) : 1;
  const step = operands.length > 2 ? Number(operands[1]) : 1;
  if (step === 0) throw new UserError("seq: invalid Zero increment value: '0'");

  const count = Math.floor((last - first) / step) + 1;
  if (count > LIMITS.generatedRecords)
    throw new UserError(`seq: the limit is ${withCommas(LIMITS.generatedRecords)} numbers`);

  const width = Math.max(operands.length > 1 ? operands[0]!.length : 1, operands.at(-1)!.length);
  const template = format ?? (isPadded ? `%0${width}d` : undefined);
  checkSize('seq', count * (formatBytes('seq', template ?? '') + width + separator.length));
  const spell = (value: number): string =>
    template?.replace(CONVERSION, (...match: string[]) => (match[4] === '%' ? '%' : convert(match, String(value)))) ??
    String(value);
  const output = new ByteWriter();
  for (let value = first; (last - value) * step >= 0; value += step) {
    output.writeText(spell(value));
    output.writeText((last - value - step) * step >= 0 ? separator : '\n');
    if (output.length >= CHUNK_BYTES) yield* emit(stdout, output.take());
  }
  yield* emit(stdout, output.written());
};
