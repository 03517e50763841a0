import { Signal, type Task, until, yieldToHost } from '../sim/task';
import { UserError } from '../sim/user-error';
import { concatBytes, utf8 } from '../wire/bytes';

export interface Input {
  /** An input of the kind `files` returns one whole file at each read. */
  readonly kind: 'terminal' | 'pipe' | 'files';
  /** A terminal shows this prompt while the command waits for a line. */
  prompt?: string;
  /** Marks the empty input of a script's command, which a reader who typed the line would have had a terminal for. */
  readonly standsForTerminal?: boolean;
  /** Returns null at the end of the input. */
  read(): Task<Uint8Array | null>;
  /** Says that the reader has kept nothing of its last read, so that the input may use that memory again. */
  release?(): void;
}

export interface Output {
  readonly isTerminal: boolean;
  /** A write never waits or fails, so a callback can make one. The bytes must not change afterwards. */
  write(bytes: Uint8Array): void;
  /** Writes bytes that may change afterwards. An output has this if it can do without a lasting copy of them. */
  copy?(bytes: Uint8Array): void;
  /** Waits for room, and throws if what was written cannot be taken. */
  drain?(): Task;
  /** Puts a file back as it was before the redirection. */
  takeBack?(): void;
}

/** Ends a command whose reader has gone, as SIGPIPE does. */
export class BrokenPipe extends Error {}

/** A limit of the simulator refused a command's output. If the output was redirected, the file stays as it was. */
export class OutputLimitError extends UserError {}

export const DISCARD: Output = { isTerminal: false, write() {}, copy() {} };

export const printLine = (output: Output, line: string): void => output.write(utf8(`${line}\n`));

export function printLines(output: Output, lines: readonly string[]): void {
  if (lines.length > 0) printLine(output, lines.join('\n'));
}

/** Writes one piece of a long output, and then lets the reader and the host run. */
export function* emit(output: Output, bytes: Uint8Array): Task {
  if (bytes.length > 0) output.write(bytes);
  if (output.drain) yield* output.drain();
  yield* yieldToHost();
}

export function* readAll(input: Input): Task<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) chunks.push(chunk);
  return concatBytes(chunks);
}

/** Queues input that arrives piece by piece, such as typed lines or the files that a control sends. */
export class QueuedInput implements Input {
  prompt = '';
  readonly changed = new Signal();
  /** A null marks an end of input, as Ctrl-D does. A terminal can be read again after it. */
  private items: (Uint8Array | null)[] = [];
  private taken = 0;
  private closed = false;

  constructor(
    readonly kind: Input['kind'],
    private readonly onRead?: (item: Uint8Array, prompt: string) => void,
  ) {}

  static ofFile(bytes: Uint8Array): QueuedInput {
    const input = new QueuedInput('files');
    input.push(bytes);
    input.close();
    return input;
  }

  get isEmpty(): boolean {
    return this.taken === this.items.length;
  }

  get isAwaited(): boolean {
    return this.changed.listeners.size > 0;
  }

  push(item: Uint8Array | null): void {
    this.items.push(item);
    this.changed.notify();
  }

  close(): void {
    this.closed = true;
    this.changed.notify();
  }

  discard(): void {
    this.items = [];
    this.taken = 0;
  }

  *read(): Task<Uint8Array | null> {
    yield* until(this.changed, () => !this.isEmpty || this.closed);
    if (this.isEmpty) return null;
    const item = this.items[this.taken++] ?? null;
    if (this.isEmpty) this.discard();
    if (item) this.onRead?.(item, this.prompt);
    return item;
  }
}
