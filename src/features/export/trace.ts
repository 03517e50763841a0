// Plays a scenario and notes each tool that it runs. Typed lines, scripts and controls all end up here alike, with
// their variables expanded and with the input that they really read.

import type { Topic } from '../../cluster/topic';
import { type World, worldOf } from '../../cluster/world';
import type { Scenario } from '../../engine/scenario';
import { Simulation } from '../../engine/simulation';
import type { FileSystem } from '../../shell/files';
import type { Job } from '../../shell/job';
import type { Process, Program } from '../../shell/process';
import { toolName } from '../../shell/process';
import { DISCARD, type Input, type Output } from '../../shell/streams';
import { Killed, type Task } from '../../sim/task';
import { total } from '../../sim/total';
import { UserError } from '../../sim/user-error';
import { NEWLINE } from '../../wire/bytes';
import { PROGRAMS } from '../programs';

export interface Invocation {
  argv: string[];
  /** The standard input that the command was given. Each invocation has its own, so it also identifies a `lab produce`. */
  stdin?: Input;
  /** The arguments that named a file, each with the bytes that the file held when the command started. */
  files: Map<string, Uint8Array>;
  /** The commands that the output is piped through. */
  filters: string[][];
  isSilenced: boolean;
  /** The job that ran it, and whether one of the page's controls started that job. */
  job: Job;
  isControl: boolean;
  /** How many of the records that it read were never sent, because it ended first. */
  abandoned: number;
  outcome: 'running' | 'interrupted' | 'killed' | 'succeeded' | 'failed';
}

/** A producer that reads more input after other commands have run gets another `start`, so that the script keeps the order. */
export type TraceEvent = { at: number; invocation: Invocation } & (
  | { kind: 'start'; input: Uint8Array[] }
  | { kind: 'end' }
);

const FILTERS = ['awk', 'cat', 'cut', 'grep', 'head', 'jq', 'sort', 'tail', 'tr', 'uniq', 'wc'];

/** `--file=a.txt`, `-fa.txt` and `-vf=a.txt` name `a.txt`. */
export const namedPath = (argument: string): string =>
  argument.replace(/^(--[\w.-]+=)?(@|(key|value)\.schema\.file=)|^--[\w.-]+=|^-v?f=?(?=.)/, '');

class Tracer {
  readonly events: TraceEvent[] = [];
  private readonly writers = new Map<Output | Input, Invocation>();
  private starts = 0;
  /** The abandoned records of each topic that some invocation has already been charged with. */
  private readonly charged = new WeakMap<Topic, number>();

  watch(name: string, program: Program): Program {
    return (args, process) => {
      const argv = [toolName(name), ...args];
      const isRemark = ['echo', 'printf'].includes(name) && process.stdout.isTerminal;
      const isPipedData = argv[0] === 'lab' && ['generate', 'repeat'].includes(argv[1]!);
      if (isRemark || (PROGRAMS.tools.has(argv[0]!) && !isPipedData)) return this.follow(argv, program, process);
      return FILTERS.includes(name) ? this.filter(argv, program, process) : program(args, process);
    };
  }

  private *filter(argv: string[], program: Program, process: Process) {
    const source = this.writers.get(process.stdin);
    if (source) this.writers.set(process.stdout, source);
    const index = source?.filters.push(argv);
    const status = (yield* program(argv.slice(1), process)) ?? 0;
    // Status 2 means that our shell refused an option. The filter is left out, because the real program might obey it.
    if (status > 1) source?.filters.splice(index! - 1);
    return status;
  }

  private *follow(argv: string[], program: Program, process: Process) {
    const { scheduler, files } = process.shell;
    const invocation: Invocation = {
      argv,
      files: yield* this.filesNamedIn(argv.slice(1), files),
      filters: [],
      isSilenced: process.stdout === DISCARD,
      job: process.job,
      isControl: false,
      abandoned: 0,
      outcome: 'running',
    };
    this.writers.set(process.stdout, invocation);
    const stdin = this.tap(invocation, process);
    invocation.stdin = stdin;
    // A consumer catches its Ctrl-C and exits with 0, so the interruption must be noticed before it gets there.
    scheduler.fiber!.onInterruption = (signal) => {
      invocation.outcome = signal instanceof Killed ? 'killed' : 'interrupted';
    };
    let isFailure = false;
    try {
      const status = (yield* program(argv.slice(1), { ...process, stdin })) ?? 0;
      isFailure = status !== 0;
      return status;
    } catch (error) {
      isFailure = error instanceof UserError;
      throw error;
    } finally {
      if (invocation.outcome === 'running') invocation.outcome = isFailure ? 'failed' : 'succeeded';
      invocation.abandoned = this.newlyAbandoned(worldOf(process));
      this.events.push({ kind: 'end', at: scheduler.now, invocation });
    }
  }

  private newlyAbandoned({ clusters }: World): number {
    return total(
      [...clusters.values()].flatMap(({ topics }) => [...topics.values()]),
      (topic) => {
        const count = topic.outcomes.abandoned - (this.charged.get(topic) ?? 0);
        this.charged.set(topic, topic.outcomes.abandoned);
        return count;
      },
    );
  }

  private *filesNamedIn(args: readonly string[], files: FileSystem): Task<Invocation['files']> {
    const named: Invocation['files'] = new Map();
    for (const path of args.map(namedPath)) {
      const bytes = yield* files.find(path);
      if (bytes) named.set(path, bytes);
    }
    return named;
  }

  /** Records the command's start, and returns a standard input that records what the command reads. */
  private tap(invocation: Invocation, { stdin, shell }: Process): Input {
    let input: Uint8Array[] = [];
    const begin = (): void => void this.events.push({ kind: 'start', at: shell.scheduler.now, invocation, input });
    let startsSeen = ++this.starts;
    begin();
    const keep = (chunk: Uint8Array): void => {
      const isMidLine = input.length > 0 && input.at(-1)!.at(-1) !== NEWLINE;
      if (isMidLine && stdin.kind === 'files') input.push(Uint8Array.of(NEWLINE));
      if (startsSeen < this.starts && (!isMidLine || stdin.kind === 'files')) {
        startsSeen = this.starts;
        input = [];
        begin();
      }
      input.push(chunk);
    };
    return {
      kind: stdin.kind,
      standsForTerminal: stdin.standsForTerminal,
      *read() {
        const chunk = yield* stdin.read();
        if (chunk?.length) keep(chunk);
        return chunk;
      },
    };
  }
}

export async function traceScenario(scenario: Scenario): Promise<TraceEvent[]> {
  const tracer = new Tracer();
  function find(name: string): Program | undefined {
    const program = PROGRAMS.find(name);
    return program && tracer.watch(name, program);
  }
  const { jobs } = await new Simulation(scenario, { ...PROGRAMS, find }).play();
  const controls = new Set(Array.from(jobs.values(), ({ job }) => job));
  for (const { invocation } of tracer.events) invocation.isControl = controls.has(invocation.job);
  return tracer.events;
}
