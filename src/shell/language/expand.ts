import type { Assignment, HereDoc, Word, WordPart } from 'unbash';
import { LIMITS } from '../../sim/limits';
import { UserError } from '../../sim/user-error';
import type { Scope } from '../process';
import { LimitError, rangeIn, tooManyWords } from './syntax';

const MAX_TEXT_LENGTH = 2 ** 26;

function checkLength(length: number): number {
  if (length > MAX_TEXT_LENGTH) throw new LimitError(`${MAX_TEXT_LENGTH / 2 ** 20} MiB of text`);
  return length;
}

function variable(name: string, scope: Scope): string {
  const value = name === '?' ? String(scope.status) : scope.variables.get(name);
  if (value === undefined && scope.unsetFails) {
    scope.exited = true;
    throw new UserError(`${name}: unbound variable`);
  }
  return value ?? '';
}

function partText(part: WordPart, scope: Scope): string {
  switch (part.type) {
    case 'DoubleQuoted':
      return joinParts(part.parts, scope);
    case 'SimpleExpansion':
      return variable(part.text.slice(1), scope);
    case 'ParameterExpansion':
      if (part.operation?.type !== 'Default') return variable(part.parameter, scope);
      return scope.variables.get(part.parameter) || expandToText(part.operation.operand, scope);
    default:
      return 'value' in part ? part.value : part.text;
  }
}

function joined(text: string, more: string): string {
  checkLength(text.length + more.length);
  return text + more;
}

const joinParts = (parts: readonly WordPart[], scope: Scope): string =>
  parts.reduce((text, part) => joined(text, partText(part, scope)), '');

/** A word where bash does not split it: an assignment or a redirection's target. */
export const expandToText = (word: Word, scope: Scope): string =>
  word.parts ? joinParts(word.parts, scope) : word.value;

function splitIntoFields(parts: readonly WordPart[], scope: Scope): string[] {
  const fields: string[] = [];
  let current: string | undefined;
  for (const part of parts) {
    const text = partText(part, scope);
    if (part.type !== 'SimpleExpansion' && part.type !== 'ParameterExpansion') {
      current = joined(current ?? '', text);
      continue;
    }
    if (fields.length > LIMITS.wordsPerExpansion) throw tooManyWords();
    text.split(/[ \t\n]+/).forEach((piece, index) => {
      if (index > 0 && current !== undefined) fields.push(current);
      if (index > 0) current = undefined;
      if (piece) current = joined(current ?? '', piece);
    });
  }
  return current === undefined ? fields : [...fields, current];
}

/** `a{1..3}` becomes the parts of `a1`, `a2` and `a3`. The syntax check has limited how many there are. */
function* expandRanges(parts: readonly WordPart[]): Generator<readonly WordPart[]> {
  const at = parts.findIndex((part) => part.type === 'BraceExpansion');
  const range = parts[at];
  if (!range) return yield parts;
  const { from, to, count } = rangeIn(range.text);
  const width = /^-?0\d/.test(from) || /^-?0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  for (let index = 0; index < count; index++) {
    const digits = String(Number(from) + index * Math.sign(Number(to) - Number(from)));
    const value = digits.replace(/^-?/, (sign) => sign + '0'.repeat(Math.max(0, width - digits.length)));
    yield* expandRanges(parts.with(at, { type: 'Literal', pos: range.pos, end: range.end, text: value, value }));
  }
}

/** The words of a command, or the list of a `for`. */
export function expandToFields(words: readonly (Word | Assignment)[], scope: Scope): string[] {
  const fields: string[] = [];
  let length = 0;
  function add(field: string): void {
    length = checkLength(length + field.length);
    if (fields.push(field) > LIMITS.wordsPerExpansion) throw tooManyWords();
  }
  for (const word of words) {
    if (word.type === 'Assignment') add(`${word.name}=${assignedText(word, scope)}`);
    else if (!word.parts) add(word.value);
    else for (const parts of expandRanges(word.parts)) for (const field of splitIntoFields(parts, scope)) add(field);
  }
  return fields;
}

export const assignedText = ({ value }: Assignment, scope: Scope): string => expandToText(value as Word, scope);

export function expandHereDoc({ body, delimiter, operator }: HereDoc, scope: Scope): string {
  const plain = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1');
  const text = body.parts ? joinParts(body.parts, scope) : plain;
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}
