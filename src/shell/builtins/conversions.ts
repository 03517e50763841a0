// C's % conversions, for printf and seq -f.
import { UserError } from '../../sim/user-error';
import { textOf, utf8 } from '../../wire/bytes';

export const CONVERSION = /%([-+0 ]*)(\d*)(?:\.(\d*))?(.?)/g;

const RADIXES: Record<string, number> = { d: 10, i: 10, u: 10, x: 16, X: 16, o: 8 };
const MAX_DECIMALS = 99;
const GENERAL_DIGITS = 6;

const invalid = (argument: string): UserError => new UserError(`printf: ${argument}: invalid number`);

function integerIn(argument: string): bigint {
  if (/^['"]/.test(argument)) return BigInt(argument.codePointAt(1) ?? 0);
  const [isValid, sign, digits = '0'] = /^\s*([-+]?)(0x[\da-f]+|0[0-7]*|[1-9]\d*)$/i.exec(argument || '0') ?? [];
  if (!isValid) throw invalid(argument);
  return BigInt(digits.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
}

function floatIn(argument: string): number {
  if (!Number.isFinite(Number(argument))) throw invalid(argument);
  return Number(argument);
}

/** C rounds an exact tie to even, where `toFixed` rounds it up. */
function fixed(value: number, decimals: number): string {
  const cut = /^(-?\d+\.\d*?)50*$/.exec(value.toFixed(MAX_DECIMALS + 1))?.[1]?.replace(/\.$/, '');
  const isTie = cut !== undefined && (cut.split('.')[1] ?? '').length === decimals;
  return isTie && /[02468]$/.test(cut) ? cut : value.toFixed(decimals);
}

function general(value: number, digits: number): string {
  const [mantissa, exponent] = value.toExponential(digits - 1).split('e') as [string, string];
  if (Number(exponent) >= -4 && Number(exponent) < digits) return String(Number(value.toPrecision(digits)));
  return `${Number(mantissa)}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
}

function unpadded([whole, , , precision, letter]: readonly string[], argument: string): string {
  const digits = precision === undefined ? undefined : Number(precision);
  if (letter === 's') return digits === undefined ? argument : textOf(utf8(argument).subarray(0, digits));
  if (letter === 'c') return argument.slice(0, 1);
  if (letter === 'f') return fixed(floatIn(argument), Math.min(digits ?? 6, MAX_DECIMALS));
  if (letter === 'g') return general(floatIn(argument), Math.min(digits ?? GENERAL_DIGITS, MAX_DECIMALS) || 1);
  if (!RADIXES[letter!]) throw new UserError(`printf: the conversion ${whole} is not supported here`);
  const value = integerIn(argument);
  const text = ('di'.includes(letter!) ? value : BigInt.asUintN(64, value)).toString(RADIXES[letter!]);
  return (letter === 'X' ? text.toUpperCase() : text).replace(/\w+/, (all) => all.padStart(digits ?? 0, '0'));
}

/** `conversion` is a match of `CONVERSION`. */
export function convert(conversion: readonly string[], argument: string): string {
  const [, flags = '', width, precision, letter = ''] = conversion;
  let text = unpadded(conversion, argument);
  if ('difg'.includes(letter) && !text.startsWith('-'))
    text = (flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '') + text;
  const padding = width ? Math.max(0, Number(width) - utf8(text).length) : 0;
  if (flags.includes('-')) return text + ' '.repeat(padding);
  const takesZeros = 'fg'.includes(letter) || (letter in RADIXES && precision === undefined);
  return takesZeros && flags.includes('0')
    ? text.replace(/^[-+ ]?/, (sign) => sign + '0'.repeat(padding))
    : ' '.repeat(padding) + text;
}

const MAX_WIDTH = 2 ** 26;

/** About how many bytes one use of a format makes, apart from its arguments. */
export function formatBytes(tool: string, format: string): number {
  let bytes = format.length;
  for (const [whole, , width, precision = 0] of format.matchAll(CONVERSION)) {
    const widest = Math.max(Number(width), Number(precision));
    if (widest > MAX_WIDTH) throw new UserError(`${tool}: ${whole}: the limit on a width is ${MAX_WIDTH}`);
    bytes += widest;
  }
  return bytes;
}
