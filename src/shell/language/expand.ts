import type { HereDoc, Word, WordPart } from 'unbash';
import { LIMITS } from '../../sim/limits';
import { UserError } from '../../sim/user-error';
import type { Scope } from '../process';
import { NUMBER_RANGE } from './syntax';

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

const joinParts = (parts: readonly WordPart[], scope: Scope): string =>
  parts.map((part) => partText(part, scope)).join('');

/** A word where bash does not split it: an assignment or a redirection's target. */
export const expandToText = (word: Word, scope: Scope): string =>
  word.parts ? joinParts(word.parts, scope) : word.value;

function splitIntoFields(parts: readonly WordPart[], scope: Scope): string[] {
  const fields: string[] = [];
  let current: string | undefined;
  for (const part of parts) {
    const text = partText(part, scope);
    if (part.type !== 'SimpleExpansion' && part.type !== 'ParameterExpansion') {
      current = (current ?? '') + text;
      continue;
    }
    text.split(/[ \t\n]+/).forEach((piece, index) => {
      if (index > 0 && current !== undefined) fields.push(current);
      if (index > 0) current = undefined;
      if (piece) current = (current ?? '') + piece;
    });
  }
  return current === undefined ? fields : [...fields, current];
}

/** `a{1..3}` becomes the parts of `a1`, `a2` and `a3`. */
function expandRanges(parts: readonly WordPart[], budget: number): (readonly WordPart[])[] {
  const at = parts.findIndex((part) => part.type === 'BraceExpansion');
  const range = parts[at];
  if (!range) return [parts];
  const [, from, to] = NUMBER_RANGE.exec(range.text)! as unknown as [string, string, string];
  const count = Math.abs(Number(to) - Number(from)) + 1;
  if (count > budget) throw new UserError(`${range.text} passes the limit of ${LIMITS.wordsPerExpansion} words.`, 2);
  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  return Array.from({ length: count }, (_, index) => {
    const value = String(Number(from) + index * Math.sign(Number(to) - Number(from))).padStart(width, '0');
    return expandRanges(
      parts.with(at, { type: 'Literal', pos: range.pos, end: range.end, text: value, value }),
      budget / count,
    );
  }).flat();
}

export function expandToFields(word: Word, scope: Scope): string[] {
  if (!word.parts) return [word.value];
  return expandRanges(word.parts, LIMITS.wordsPerExpansion).flatMap((parts) => splitIntoFields(parts, scope));
}

export function expandHereDoc({ body, delimiter, operator }: HereDoc, scope: Scope): string {
  const plain = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1');
  const text = body.parts ? joinParts(body.parts, scope) : plain;
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}
