// Users' regular expressions run on JavaScript's engine, which backtracks and cannot be interrupted.
import { notSimulated } from '../shell/arguments';
import { UserError } from '../sim/user-error';

const TOKEN = /\[(?:\\.|[^\]\\])*\]|\\.|\((?:\?:|\?<\w+>)?|\)(?:[*+]|\{\d*,\}|\{(?:\d*,)?\d{2,}\})?|./gs;
const JAVA_ONLY = /\\[pP]\{\w*\}?|\\[QAZzhHRG]|\(\?[a-z-]+[:)]|\(\?>|[*+?]\+|&&/;
const MAX_LENGTH = 2000;

/** What is inside each group that may repeat many times, innermost first. */
function* repeatedGroups(source: string): Generator<string> {
  const starts: number[] = [];
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    if (token.startsWith('(')) starts.push(index + token.length);
    if (!token.startsWith(')')) continue;
    const start = starts.pop();
    if (token.length > 1 && source[start!] !== '?') yield source.slice(start, index);
  }
}

/**
 * A group that takes a text both in one turn and in two has exponentially many ways to fail.
 * This finds the usual ones, such as `(\w+\s?)*`, and not all.
 */
export function refuseRunaway(source: string, flags = ''): void {
  if (source.length > MAX_LENGTH) throw new UserError(`the limit on a pattern is ${MAX_LENGTH} characters`);
  const texts = [...new Set(`aA0 ${source}`)].flatMap((character) => [character, character.repeat(2)]);
  for (const group of repeatedGroups(source)) {
    if (/\\[1-9k]/.test(group)) continue;
    const oneTurn = new RegExp(`^(?:${group})$`, flags);
    if (texts.some((text) => oneTurn.test(text) && oneTurn.test(text + text)))
      throw new UserError(
        `the pattern ${source} could take for ever, because (${group}) repeats inside a repeat. Keep one of the two.`,
      );
  }
}

/** Undefined if it is no regular expression. Syntax that JavaScript would read otherwise is refused. */
export function javaPattern(source: string): RegExp | undefined {
  const [construct] = JAVA_ONLY.exec(source.replace(/\\[^A-Za-z]/g, '_').replace(/\[[^\]\\&]*\]/g, '_')) ?? [];
  if (construct) throw notSimulated(`${construct} in a regular expression`);
  try {
    const pattern = new RegExp(source);
    refuseRunaway(source);
    return pattern;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
