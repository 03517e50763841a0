import { Job } from '../shell/job';
import { Pipe } from '../shell/pipe';
import { NOTE_PREFIX, newScope, type Process, runCommand } from '../shell/process';
import { commandLine } from '../shell/quote';
import { type Output, QueuedInput } from '../shell/streams';
import type { Task } from '../sim/task';
import { textOf } from '../wire/bytes';
import { sourcesByJob } from './applications';
import type { Machine } from './machine';
import type { Screen } from './screen';

const KEPT_COMPLAINTS = 3;

/** Runs a command that a control in the page started. */
export class ControlJob {
  private readonly stdin = new QueuedInput('files');
  readonly job: Job;
  /** The job's latest errors are kept, so that the page can show them beside the control. */
  complaints: string[] = [];
  /** This is true if the job ended with an error. An interruption does not count as one. */
  hasFailed = false;
  private isEnded = false;
  private isSourceStopped = false;
  private sourceError: string | undefined;
  /** This is the job of the command `from`, once that has started. */
  private source: Job | undefined;

  constructor(
    readonly command: { argv: string[]; from?: string[] },
    machine: Machine,
    screen: Screen,
  ) {
    const { from, argv } = command;
    screen.show('control', `$ ${from ? `${commandLine(from)} | ` : ''}${commandLine(argv)}`);
    const keeping = (output: Output, isComplaint: (text: string) => boolean): Output => ({
      isTerminal: true,
      write: (bytes) => {
        output.write(bytes);
        const text = textOf(bytes).trim();
        if (isComplaint(text)) this.complaints = [...this.complaints, text].slice(-KEPT_COMPLAINTS);
      },
    });
    const streams = {
      stdin: this.stdin,
      // Kafka's tools print some of their errors to standard output.
      stdout: keeping(screen.stdout, (text) => text.startsWith('Error')),
      stderr: keeping(screen.stderr, (text) => !text.startsWith(NOTE_PREFIX)),
    };
    this.job = new Job(machine.scheduler, (job) =>
      this.runToEnd({ shell: machine, scope: newScope(), job, ...streams }),
    );
  }

  get isRunning(): boolean {
    return !this.job.fiber.done;
  }

  /** Tells whether the job still takes input. */
  get isOpen(): boolean {
    return !this.isEnded && this.isRunning;
  }

  /** Describes the `lab repeat` that feeds the job: its rate while it runs, and its error if it stopped by itself. */
  get steady(): { perSecond?: number; whyStopped?: string } | undefined {
    const source = sourcesByJob.get(this.source!);
    if (!source || !('perSecond' in source)) return undefined;
    return this.isSourceStopped ? { whyStopped: this.sourceError } : source;
  }

  /** How many of its lines `lab generate` has fed it. */
  get progress(): { done: number; total: number } | undefined {
    const source = sourcesByJob.get(this.source!);
    return source && 'count' in source ? { done: source.generator.made, total: source.count } : undefined;
  }

  /** New input clears the errors about earlier input, so that the page shows only current ones. */
  feed(bytes: Uint8Array | null): void {
    if (this.isOpen) this.complaints = [];
    this.stdin.push(bytes);
  }

  end(): void {
    this.isEnded = true;
    this.stdin.close();
  }

  /** Interrupts only the command `from`, so that the main command still handles the input that it has received. */
  stopSource(): void {
    this.isSourceStopped = true;
    this.source?.abort();
  }

  private *feedFrom(from: string[], pipe: Pipe, process: Process): Task<number> {
    const status = yield* runCommand(from, { ...process, stdout: pipe });
    if (status !== 0 && !this.isSourceStopped) this.sourceError = this.complaints.at(-1);
    this.isSourceStopped = true;
    pipe.closeWriter();
    return status;
  }

  private *runToEnd(process: Process): Task<number> {
    const status = yield* this.run(process);
    this.hasFailed = status !== 0 && !process.job.aborted;
    return status;
  }

  private *run(process: Process): Task<number> {
    const { from, argv } = this.command;
    if (!from) return yield* runCommand(argv, process);
    const pipe = new Pipe();
    this.source = new Job(process.shell.scheduler, (job) => this.feedFrom(from, pipe, { ...process, job }));
    const status = yield* runCommand(argv, { ...process, stdin: pipe });
    this.stopSource();
    pipe.closeReader();
    return status;
  }
}
