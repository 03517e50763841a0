// Which part of bash we accept. A line is checked whole before any of it runs.
import type { ParsedScript, Statement, SyntaxNode } from 'unbash';
import { parse } from 'unbash';
import { LIMITS } from '../../sim/limits';
import { total } from '../../sim/total';
import { UserError } from '../../sim/user-error';
import { withCommas } from '../../sim/words';
import { type Shell, UnknownCommandError } from '../process';

const NUMBER_RANGE = /^\{(-?\d{1,15})\.\.(-?\d{1,15})\}$/;
const MAX_DEPTH = 200;
const MAX_PIPED = 1000;

export function rangeIn(text: string): { from: string; to: string; count: number } {
  const [, from = '', to = ''] = NUMBER_RANGE.exec(text) ?? [];
  return { from, to, count: Math.abs(Number(to) - Number(from)) + 1 };
}

/** Ends the whole line, since a loop would only pass the limit again. */
export class LimitError extends UserError {
  constructor(limit: string) {
    super(`This line passes the shell's limit of ${limit}.`, 2);
  }
}

export const tooManyWords = (): LimitError =>
  new LimitError(`${withCommas(LIMITS.wordsPerExpansion)} words in a command, or turns of a loop`);

function childrenOf(node: SyntaxNode): readonly (SyntaxNode | undefined)[] {
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
    case 'AndOr':
    case 'Pipeline':
      return node.commands;
    case 'Statement':
      return [node.command];
    case 'Redirected':
      return [node.command, ...node.redirects];
    case 'Command':
      return [...node.prefix, node.name, ...node.suffix];
    case 'For':
      return [...(node.wordlist ?? []), node.body];
    case 'Assignment':
      return [node.value];
    case 'Redirect':
    case 'HereString':
      return [node.target];
    case 'HereDoc':
      return [node.body];
    case 'ParameterExpansion':
      return node.operation?.type === 'Default' ? [node.operation.operand] : [];
    case 'Word':
    case 'DoubleQuoted':
    case 'HereDocBody':
      return node.parts ?? [];
    default:
      return [];
  }
}

/** Past `MAX_DEPTH` nothing is looked at, since `checkSize` refuses it. */
function* descendantsOf(node: SyntaxNode, depth = 0): Generator<SyntaxNode> {
  yield node;
  for (const child of depth > MAX_DEPTH ? [] : childrenOf(node)) if (child) yield* descendantsOf(child, depth + 1);
}

/** How many words its ranges make of one. */
const wordCount = (node: SyntaxNode): number =>
  (node.type === 'Word' ? (node.parts ?? []) : []).reduce(
    (count, part) => count * (part.type === 'BraceExpansion' ? rangeIn(part.text).count : 1),
    1,
  );

/** Refuses at once what the text alone shows to be too much. `turns` is how often the loops around `node` run it. */
function checkSize(node: SyntaxNode, turns = 1, depth = 0): void {
  if (depth > MAX_DEPTH) throw new LimitError('nesting');
  if (node.type === 'Pipeline' && node.commands.length > MAX_PIPED)
    throw new LimitError(`${withCommas(MAX_PIPED)} commands in a pipe`);
  const words = node.type === 'For' ? (node.wordlist ?? []) : node.type === 'Command' ? node.args : [];
  const count = total<SyntaxNode>(words, wordCount);
  const innerTurns = node.type === 'For' ? turns * count : turns;
  if (Math.max(count, innerTurns, wordCount(node)) > LIMITS.wordsPerExpansion) throw tooManyWords();
  for (const child of childrenOf(node)) if (child) checkSize(child, innerTurns, depth + 1);
}

const REFUSED: Partial<Record<SyntaxNode['type'], string>> = {
  If: '`if`',
  While: '`while` or `until`',
  Case: '`case`',
  Select: '`select`',
  Coproc: '`coproc`',
  Function: 'a function',
  Subshell: 'a subshell, ( ),',
  BraceGroup: 'a group, { },',
  TestCommand: '[[ ]]',
  ArithmeticFor: 'for (( ))',
  ArithmeticCommand: 'arithmetic, (( )),',
  ArithmeticExpansion: 'arithmetic, $(( )),',
  CommandExpansion: 'command substitution, $( ), (to count, write {1..10})',
  ProcessSubstitution: 'process substitution, <( ),',
  ExtendedGlob: 'a wildcard pattern',
  LocaleString: 'a translated string, $" ",',
  ArrayValue: 'an array',
};

/** The name of the construct at `node`, if it is one that we do not run. */
function refusedName(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case 'Glob':
      return node.kind === 'star' ? 'the wildcard * (quote it to pass it on)' : undefined;
    case 'BraceExpansion':
      return NUMBER_RANGE.test(node.text) ? undefined : `brace expansion, ${node.text}, (quote it to pass it on)`;
    case 'ParameterExpansion':
      return node.prefix || node.index || (node.operation && !/^\$\{\w+:-/.test(node.text)) ? node.text : undefined;
    case 'SimpleExpansion':
      return /^\$[\w?!]/.test(node.text) ? undefined : node.text;
    case 'AnsiCQuoted':
      return node.value.includes('\ufffd') ? `${node.text}, which is not UTF-8, (printf writes any bytes)` : undefined;
    case 'Assignment':
      return node.index || node.append ? node.text : undefined;
    case 'Pipeline':
      if (node.prefixes.length > 0) return '`time` or `!`';
      return node.operators.includes('|&') ? '|&' : undefined;
    case 'Redirect': {
      const descriptor = node.descriptor?.type === 'FileDescriptor' ? node.descriptor.value : undefined;
      const joinsStreams = node.operator === '>&' && ['1', '2'].includes(node.target?.text ?? '');
      const isKnown = joinsStreams || ['<', '>', '>>', '&>'].includes(node.operator);
      const descriptors = node.operator === '<' ? [0] : [1, 2];
      return isKnown && (!node.descriptor || descriptors.includes(descriptor!))
        ? undefined
        : `the redirection ${descriptor ?? ''}${node.operator}`;
    }
    default:
      return REFUSED[node.type];
  }
}

function adviceOnOutput(nodes: readonly SyntaxNode[], { files }: Shell): string {
  for (const node of nodes) {
    const path = node.type === 'Redirect' && node.operator === '>' ? node.target?.value : undefined;
    if (path && files.names().includes(path)) return ` Its output file, ${path}, is already there.`;
  }
  return '';
}

const CURLY_QUOTE = /[‘’“”]/;

function checkSupport(script: ParsedScript, shell: Shell): void {
  const nodes = [...descendantsOf(script)];
  for (const node of nodes) {
    const name = refusedName(node);
    if (name) throw new UserError(`${name} is not supported in this shell, so the line was not run.`, 2);
    if (node.type === 'Command' && node.name && !node.name.parts && !shell.findProgram(node.name.value)) {
      throw new UnknownCommandError(node.name.value, adviceOnOutput(nodes, shell));
    }
    // A quote that a word processor curled would become part of a key or a separator.
    if (node.type === 'Word' && !/['"]/.test(node.text) && /(^|=)[‘“”]/.test(node.text)) {
      const curly = CURLY_QUOTE.exec(node.text)![0];
      throw new UserError(
        `${node.text} has a curly quote, ${curly}, which a shell keeps as text. Type a straight one, or put straight quotes around it.`,
        2,
      );
    }
  }
}

/** A space that nobody can see at the end of a line would otherwise swallow or split the lines after it. */
function checkLineEnds(script: ReturnType<typeof parse>, source: string): void {
  for (const node of descendantsOf(script)) {
    if (node.type === 'HereDoc' && !node.closing && node.delimiter)
      throw new UserError(
        `The heredoc never ends: no line is just ${node.delimiter.value}, with no space around it.`,
        2,
      );
    if (node.type === 'Word' && node.text === '\\ ' && /^[ \t]*\n/.test(source.slice(node.end)))
      throw new UserError('A line ends in a backslash and a space. To carry on in the next line, remove the space.', 2);
  }
}

/** The statements of a whole command, or a `UserError` that says why none of it can run. */
export function parseStatements(source: string, shell: Shell): readonly Statement[] {
  const script = parse(source);
  const [error] = script.errors ?? [];
  if (error) throw new UserError(`syntax error: ${error.message}`, 2);
  checkLineEnds(script, source);
  checkSupport(script, shell);
  checkSize(script);
  return script.commands;
}

const anyLine = (): boolean => true;

/**
 * Undefined if `source` is a whole command. Otherwise a test for the lines that could complete it,
 * which saves parsing a long heredoc again after each of its lines.
 */
function whatCompletes(source: string): ((line: string) => boolean) | undefined {
  const script = parse(source);
  for (const node of descendantsOf(script)) {
    if (node.type === 'HereDoc' && !node.closing && node.delimiter) {
      const delimiter = node.delimiter.value;
      return (line) => line.trimStart() === delimiter;
    }
  }
  const message = script.errors?.at(-1)?.message ?? '';
  if (/unterminated (double|single) quote/.test(message))
    return (line) => line.includes(message.includes('double') ? '"' : "'");
  // No later line can mend this, and the whole of it must be refused together.
  if (script.errors?.some((error) => error !== script.errors!.at(-1) && error.message.endsWith('depth exceeded')))
    return () => false;
  if (message.startsWith("expected 'done'")) return (line) => line.includes('done');
  if (/^unterminated|^expected '(do|fi|esac|[)}])'/.test(message)) return anyLine;
  if (/^expected command after/.test(message) && /(\||&&)\s*$/.test(source)) return anyLine;
  const endsInWord = script.commands.at(-1)?.end ?? 0;
  return /(^|[^\\])(\\\\)*\\\n$/.test(source) && !source.slice(endsInWord).includes('#') ? anyLine : undefined;
}

/** Gathers lines until they make a whole command. */
export class CommandBuffer {
  private source = '';
  private couldComplete: ((line: string) => boolean) | undefined;

  get isEmpty(): boolean {
    return this.source === '';
  }

  /** The whole command, if this line completes one. */
  add(line: string): string | undefined {
    this.source += `${line}\n`;
    if (this.couldComplete?.(line) === false) return undefined;
    this.couldComplete = whatCompletes(this.source);
    return this.couldComplete ? undefined : this.take();
  }

  take(): string {
    const { source } = this;
    this.source = '';
    this.couldComplete = undefined;
    return source;
  }
}
