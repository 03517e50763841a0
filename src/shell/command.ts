import { directly, fromHost, type Task } from '../sim/task';
import { UserError } from '../sim/user-error';
import {
  type Arguments,
  CLAP_SYNTAX,
  type Misuse,
  MisuseError,
  parseArguments,
  type Signature,
  type Syntax,
} from './arguments';
import type { OptionTable } from './options';
import type { Outcome, Process } from './process';
import { printLine } from './streams';

export type Call<Table extends OptionTable> = Process & Arguments<Table> & { args: readonly string[] };

export interface Command<Table extends OptionTable = OptionTable> extends Signature<Table> {
  summary: string;
  /** Takes the place of `summary` when the tool is run without arguments. */
  bareSummary?: string;
  /** Loads the command with its rare options too, which keeps those out of the first download. */
  withMoreOptions?(): Promise<Command>;
  /** A command that never waits can be a plain function. */
  run(call: Call<Table>): Outcome | number | void;
}

/** `Usage` is the part of a command that help shows. */
export type Usage = Omit<Command, 'run'>;

export type Loader = () => Promise<Command | Group>;

export interface Group {
  summary: string;
  commands: Record<string, Loader>;
  /** Maps other names to some of the `commands`. */
  aliases?: Record<string, string>;
  /** These options of every subcommand take a value, and may stand before the subcommand's name. */
  leadingFlags?: readonly string[];
  /** These real subcommands are not simulated, so they are refused by name. */
  unmodelled?: readonly string[];
}

/** A dialect decides how a family of tools words its help and its errors. */
export interface Dialect extends Syntax {
  /** If true, the tool's name alone asks for its help. */
  readonly helpsWithoutArguments?: boolean;
  /** Prints help or an error, and returns the exit status. */
  explain(misuse: Misuse, path: readonly string[], command: Usage, outputs: Pick<Process, 'stdout' | 'stderr'>): number;
}

/** A tool is a program that is typed by name, such as `fluvio` or `kafka-topics`. */
export interface Tool {
  /** Without one, the tool speaks as clap does, whose texts are loaded only when they are needed. */
  dialect?: Dialect;
  load: Loader;
}

/** Lets `run` see the types of the options, and hides them from everyone else. */
export const command = <Table extends OptionTable>(definition: Command<Table>): Command =>
  definition as unknown as Command;

export const loaded =
  (node: Command | Group): Loader =>
  () =>
    Promise.resolve(node);

const realName = ({ aliases = {} }: Group, name: string): string =>
  Object.hasOwn(aliases, name) ? aliases[name]! : name;

export function findLoader(group: Group, typed: string): Loader | undefined {
  const name = realName(group, typed);
  return Object.hasOwn(group.commands, name) ? group.commands[name] : undefined;
}

function nameFirst({ leadingFlags = [] }: Group, args: string[]): string[] {
  let place = 0;
  while (place < args.length && leadingFlags.includes(args[place]!.split('=')[0]!))
    place += args[place]!.includes('=') ? 1 : 2;
  return place < args.length ? [args[place]!, ...args.toSpliced(place, 1)] : [];
}

function* dispatch(
  load: Loader,
  dialect: Tool['dialect'],
  path: string[],
  args: string[],
  process: Process,
): Task<number> {
  const node = yield* fromHost(load());
  if (!('commands' in node)) return yield* invoke(node, dialect, path, args, process);

  const [name, ...rest] = nameFirst(node, args);
  if (name === 'help' && rest.length > 0) return yield* dispatch(load, dialect, path, [...rest, '--help'], process);
  if (node.unmodelled?.includes(name!))
    return (yield* process.shell.runStandIn([...path, ...args], process, path.length + 1)) ?? 0;
  const child = name === undefined ? undefined : findLoader(node, name);
  if (child) return yield* dispatch(child, dialect, [...path, realName(node, name!)], rest, process);

  const { groupHelp, unknownCommand } = yield* fromHost(import('./group-help'));
  if (name === undefined) throw new UserError(yield* fromHost(groupHelp(node, path)), 2);
  if (!['help', '--help', '-h'].includes(name)) throw new UserError(unknownCommand(name, path), 2);
  printLine(process.stdout, yield* fromHost(groupHelp(node, path)));
  return 0;
}

function* invoke(
  node: Command,
  dialect: Tool['dialect'],
  path: string[],
  args: string[],
  process: Process,
): Task<number> {
  try {
    if (args.length === 0 && dialect?.helpsWithoutArguments) throw new MisuseError({ kind: 'help', flag: '' });
    const outcome = node.run({ ...process, args, ...parseArguments(args, node, dialect ?? CLAP_SYNTAX) });
    return (typeof outcome === 'object' ? yield* directly(outcome) : outcome) ?? 0;
  } catch (error) {
    if (!(error instanceof MisuseError)) throw error;
    if (node.withMoreOptions && ['unknown option', 'help'].includes(error.misuse.kind))
      return yield* invoke(yield* fromHost(node.withMoreOptions()), dialect, path, args, process);
    return (dialect ?? (yield* fromHost(import('./clap'))).CLAP).explain(error.misuse, path, node, process);
  }
}

export const runTool = ({ load, dialect }: Tool, name: string, args: string[], process: Process): Task<number> =>
  dispatch(load, dialect, [name], args, process);
