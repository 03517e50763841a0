import { Job } from '../shell/job';
import { NOTE_PREFIX, newScope, runCommand } from '../shell/process';
import { commandLine } from '../shell/quote';
import { DISCARD, type Output, QueuedInput } from '../shell/streams';
import { textOf } from '../wire/bytes';
import type { Machine } from './machine';
import type { Screen } from './screen';

const KEPT_COMPLAINTS = 5;

/** A command that a control in the page started. */
export class ControlJob {
  readonly stdin = new QueuedInput('files');
  readonly job: Job;
  /** Its latest errors, for showing beside the control. */
  complaints: string[] = [];
  isEnded = false;

  constructor(
    readonly argv: readonly string[],
    machine: Machine,
    screen: Screen,
    quiet = false,
  ) {
    screen.show('control', `$ ${commandLine(argv)}`);
    const stderr: Output = {
      isTerminal: true,
      write: (bytes) => {
        screen.stderr.write(bytes);
        const text = textOf(bytes).trim();
        if (!text.startsWith(NOTE_PREFIX)) this.complaints = [...this.complaints, text].slice(-KEPT_COMPLAINTS);
      },
    };
    const streams = { stdin: this.stdin, stdout: quiet ? DISCARD : screen.stdout, stderr };
    this.job = new Job(machine.scheduler, (job) =>
      runCommand(argv, { shell: machine, scope: newScope(), job, ...streams }),
    );
  }

  /** Whether it still takes input. */
  get isOpen(): boolean {
    return !this.isEnded && !this.job.fiber.done;
  }

  end(): void {
    this.isEnded = true;
    this.stdin.close();
  }
}
