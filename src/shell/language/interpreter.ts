import type {
  AndOr,
  Assignment,
  Command,
  For,
  If,
  Pipeline,
  PipelineNode,
  Statement,
  SyntaxNode,
  While,
  Word,
} from 'unbash';
import { LIMITS } from '../../sim/limits';
import { Fiber, fromHost, type Task, yieldToHost } from '../../sim/task';
import { withCommas } from '../../sim/words';
import { concatBytes, NO_BYTES } from '../../wire/bytes';
import { FIRST_PROCESS_ID, Job } from '../job';
import { Pipe } from '../pipe';
import { isOver, type Process, runCommand, type Scope, statusOf } from '../process';
import { QueuedInput } from '../streams';
import { readText } from '../text-input';
import { assignedText, checkLength, expandToFields, hasWildcard } from './expand';
import { withArguments } from './functions';
import { LimitError, tooManyWords } from './limits';
import { redirect, runRedirected } from './redirect';
import { ReusingPipe } from './reusing-pipe';
import { childrenOf } from './tree';
import { pathsMatching } from './wildcards';

const copyOf = (scope: Scope): Scope => ({ ...scope, variables: new Map(scope.variables) });

/** Runs the commands of a `$( )` on a copy of the scope, and returns what they print. */
function* outputOf(statements: readonly Statement[], process: Process): Task<string> {
  const only = statements.length === 1 ? statements[0]!.command : undefined;
  if (only?.type === 'Command' && !only.name && only.redirects[0]?.operator === '<') {
    const [path = ''] = expandToFields([(only.redirects[0] as { target: Word }).target], process.scope);
    const bytes = yield* process.shell.files.read(path);
    checkLength(bytes.length);
    return readText(bytes, path);
  }
  const stdout = new Pipe();
  const scope = { ...copyOf(process.scope), exitOnError: false };
  function* write(): Task {
    process.scope.status = yield* runStatements(statements, { ...process, scope, stdout });
    stdout.closeWriter();
  }
  new Fiber(process.shell.scheduler, write());
  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    for (let chunk = yield* stdout.read(); chunk; chunk = yield* stdout.read()) {
      length = checkLength(length + chunk.length);
      chunks.push(chunk);
    }
  } finally {
    stdout.closeReader();
  }
  return readText(concatBytes(chunks), '$( )');
}

/** Runs each `$( )` in `nodes` ahead of their expansion, which cannot wait. Returns whether there was one. */
function* substitute(nodes: readonly (SyntaxNode | undefined)[], process: Process): Task<boolean> {
  const outputs = new Map<object, string>();
  function* visit(node: SyntaxNode | undefined): Task {
    if (!node || (node.type === 'ParameterExpansion' && process.scope.variables.get(node.parameter))) return;
    if (node.type !== 'CommandExpansion') for (const child of childrenOf(node)) yield* visit(child);
    else outputs.set(node, (yield* outputOf(node.script!.commands, process)).replace(/(?<!\n)\n+$/, ''));
  }
  for (const node of nodes) yield* visit(node);
  process.scope.substitutions = outputs;
  return outputs.size > 0;
}

function* fieldsOf(words: readonly (Word | Assignment)[], { scope, shell: { files } }: Process): Task<string[]> {
  if (!words.some(hasWildcard)) return expandToFields(words, scope);
  const names = yield* files.list();
  return expandToFields(words, scope, (pattern) => pathsMatching(pattern, files, names));
}

function* runSimple({ name, args, prefix, redirects }: Command, process: Process): Task<number> {
  const { scope } = process;
  let hasSubstituted = yield* substitute([name, ...args, ...redirects], process);
  const argv = yield* fieldsOf([...(name ? [name] : []), ...args], process);
  const body = scope.functions.get(argv[0] ?? '') as SyntaxNode | undefined;
  if (body)
    return yield* runRedirected(redirects, process, (redirected) =>
      withArguments(argv.slice(1), scope, evaluate(body, redirected)),
    );
  if (argv.length > 0) return yield* runRedirected(redirects, process, (redirected) => runCommand(argv, redirected));
  yield* redirect(redirects, process);
  for (const item of prefix) {
    if (item.type !== 'Assignment') continue;
    if (yield* substitute([item], process)) hasSubstituted = true;
    scope.variables.set(item.name, assignedText(item, scope));
  }
  return hasSubstituted ? scope.status : 0;
}

const TURNS_PER_SLICE = 1024;

function* runFor({ name, wordlist = [], body }: For, process: Process): Task<number> {
  const { scope } = process;
  yield* substitute(wordlist, process);
  const values = yield* fieldsOf(wordlist, process);
  const outerTurns = scope.loopTurns;
  if (outerTurns * values.length > LIMITS.wordsPerExpansion) throw tooManyWords();
  scope.loopTurns *= values.length;
  let status = 0;
  for (const [turn, value] of values.entries()) {
    if (turn % TURNS_PER_SLICE === 0) yield* yieldToHost();
    if (isOver(process)) break;
    scope.variables.set(name.value, value);
    status = yield* runStatements(body.commands, process);
  }
  scope.loopTurns = outerTurns;
  return status;
}

/** The loop is loaded on demand, since few scripts have one. */
function* runWhileRead(loop: While, process: Process): Task<number> {
  const { forEachLine, readClauseOf } = yield* fromHost(import('./read-loop'));
  const clause = readClauseOf(loop)!;
  yield* substitute(clause.command.prefix, process);
  return yield* forEachLine(clause, process, (inner) => runStatements(loop.body.commands, inner));
}

function* runIf(node: If, process: Process): Task<number> {
  for (const { clause, then } of [node, ...node.elif])
    if ((yield* runStatements(clause.commands, { ...process, isTested: true })) === 0)
      return yield* runStatements(then.commands, process);
  if (isOver(process)) return process.scope.status;
  return node.else ? yield* runStatements(node.else.commands, process) : 0;
}

function* runPipeline({ commands }: Pipeline, process: Process): Task<number> {
  const pipes = commands.slice(1).map(() => new ReusingPipe());
  function* runStage(command: PipelineNode, source: Pipe | undefined, sink: Pipe | undefined): Task<number> {
    const stage = {
      ...process,
      scope: copyOf(process.scope),
      stdin: source ?? process.stdin,
      stdout: sink ?? process.stdout,
    };
    const status = yield* runNode(command, stage);
    source?.closeReader();
    sink?.closeWriter();
    return status;
  }
  const stages = commands.map(
    (command, index) => new Fiber(process.shell.scheduler, runStage(command, pipes[index - 1], pipes[index])),
  );
  let result = 0;
  for (const stage of stages) {
    const status = yield* stage.join();
    if (status !== 0 || !process.scope.pipeFails) result = status;
  }
  return result;
}

/** A lone command keeps the shell's own variables, unlike the stages of a pipe. */
function* runTimed(node: Pipeline, process: Process): Task<number> {
  const { timed } = yield* fromHost(import('./time'));
  const task = node.commands.length === 1 ? runNode(node.commands[0]!, process) : runPipeline(node, process);
  return yield* timed(task, process);
}

function* evaluate(node: SyntaxNode, process: Process): Task<number> {
  if (node.type === 'Function') {
    process.scope.functions = new Map(process.scope.functions).set(node.name.value, node.body);
    return 0;
  }
  if (node.type === 'If') return yield* runIf(node, process);
  if (node.type === 'BraceGroup') return yield* runStatements(node.body.commands, process);
  if (node.type === 'Subshell')
    return yield* runStatements(node.body.commands, { ...process, scope: copyOf(process.scope) });
  if (node.type === 'Pipeline') return yield* (node.prefixes.length > 0 ? runTimed : runPipeline)(node, process);
  if (node.type === 'While') return yield* runWhileRead(node, process);
  if (node.type === 'Redirected') {
    yield* substitute(node.redirects, process);
    return yield* runRedirected(node.redirects, process, (redirected) => evaluate(node.command, redirected));
  }
  // The syntax check has refused every other kind.
  return yield* node.type === 'For' ? runFor(node, process) : runSimple(node as Command, process);
}

function* withinLimits(node: PipelineNode, process: Process): Task<number> {
  try {
    return yield* evaluate(node, process);
  } catch (error) {
    if (error instanceof LimitError) process.job.abort();
    throw error;
  }
}

function* runNode(node: PipelineNode, process: Process): Task<number> {
  process.scope.status = yield* statusOf(withinLimits(node, process), { ...process, stdout: process.stderr });
  return process.scope.status;
}

function* runChain(chain: PipelineNode | AndOr, process: Process): Task<number> {
  const { scope } = process;
  const { commands, operators } = chain.type === 'AndOr' ? chain : { commands: [chain], operators: [] };
  for (const [index, node] of commands.entries()) {
    const isSkipped = index > 0 && (operators[index - 1] === '&&') !== (scope.status === 0);
    if (isSkipped || isOver(process)) continue;
    // As in bash, `set -e` overlooks a failure that a later && or || tests, even one deep inside a loop.
    const isTested = process.isTested || index < commands.length - 1;
    const status = yield* runNode(node, { ...process, isTested });
    // `set -e` has already seen each command inside a compound one, whose own status counts only if a limit ended it.
    const hasFailed = status !== 0 && (!['For', 'If', 'BraceGroup'].includes(node.type) || process.job.aborted);
    if (hasFailed && scope.exitOnError && !isTested) scope.exited = true;
  }
  return scope.status;
}

const MAX_JOBS = 10_000;

function startInBackground(chain: PipelineNode | AndOr, process: Process): void {
  const { shell, scope } = process;
  if (shell.backgroundJobs.length >= MAX_JOBS)
    throw new LimitError(`${withCommas(MAX_JOBS)} background jobs in a scenario`);
  const detached = { ...process, scope: copyOf(scope), stdin: QueuedInput.ofFile(NO_BYTES) };
  shell.backgroundJobs.push(new Job(shell.scheduler, (job) => runChain(chain, { ...detached, job })));
  scope.variables.set('!', String(FIRST_PROCESS_ID + shell.backgroundJobs.length - 1));
  scope.status = 0;
}

function* runStatements(statements: readonly Statement[], process: Process): Task<number> {
  for (const { command, background } of statements) {
    if (isOver(process)) break;
    if (background) startInBackground(command, process);
    else yield* runChain(command, process);
  }
  return process.scope.status;
}

function* parseAndRun(parse: () => readonly Statement[], process: Process): Task<number> {
  let statements: readonly Statement[];
  try {
    statements = parse();
  } catch (error) {
    process.scope.exited = process.scope.exitOnError;
    throw error;
  }
  return yield* runStatements(statements, process);
}

/** Runs the statements of one whole command. If `parse` throws, that counts as the command's failure. */
export function* runParsed(parse: () => readonly Statement[], process: Process): Task<number> {
  process.scope.random = process.shell.random;
  process.scope.status = yield* statusOf(parseAndRun(parse, process), process);
  return process.scope.status;
}
