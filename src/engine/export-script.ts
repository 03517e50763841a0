// A scenario as a bash file for a real cluster. A scenario may come from a stranger's link, so all of its text is
// quoted, and its files are written only inside a new temporary folder.
import { gzipSync } from 'fflate';
import type { EffectiveSetting } from '../cluster/system';
import { formatOfClass, isPlain } from '../kafka/serializers/classes';
import { commandLine, quote } from '../shell/quote';
import { isUtf8, withoutByteOrderMark } from '../shell/text-input';
import { chunksOf, concatBytes, NEWLINE, textOf } from '../wire/bytes';
import { plansByInput } from './applications';
import { asPlainLines } from './export-lines';
import { type Invocation, namedPath, type TraceEvent, traceScenario } from './export-trace';
import type { Scenario } from './scenario';
import { SAMPLE_FILES } from './systems';

const settable = (name: string, initial: string): string => `: "\${${name}:=${initial}}"`;

/** Each is declared only if the script uses it. */
const VARIABLES: Record<string, string> = {
  BOOTSTRAP_SERVER: settable('BOOTSTRAP_SERVER', 'localhost:9092'),
  SCHEMA_REGISTRY_URL: settable('SCHEMA_REGISTRY_URL', 'http://localhost:8081'),
  VENICE_URL: settable('VENICE_URL', 'http://localhost:5555'),
  FLUVIO: `# Set FLUVIO_CLUSTER to host:port, or leave it out to use your current profile.
FLUVIO="fluvio\${FLUVIO_CLUSTER:+ --cluster $FLUVIO_CLUSTER}"`,
  SH: `# Apache's tools end in .sh, and Confluent's do not.
SH=$(command -v kafka-topics.sh >/dev/null && echo .sh)`,
  PATIENCE: `# Seconds for a consumer to start, and to catch up before it is stopped.
${settable('PATIENCE', '10')}`,
};

/** The flags and properties whose value is a server's address. */
const ADDRESSES = new Map([
  ['--bootstrap-server', 'BOOTSTRAP_SERVER'],
  ['bootstrap.servers', 'BOOTSTRAP_SERVER'],
  ['schema.registry.url', 'SCHEMA_REGISTRY_URL'],
  ['--url', 'VENICE_URL'],
]);

const FAULTS = ['stop', 'start', 'cut', 'heal', 'delay', 'drop'];
const LARGEST_PLAIN_FILE_BYTES = 2 ** 16;
const BASE64_LINE_BYTES = 57;
const SHORTEST_SLEEP_MS = 100;

const isConsumer = ({ argv }: Invocation): boolean => /^(\S+console-consumer|fluvio consume)\b/.test(argv.join(' '));
const isProducer = ({ argv }: Invocation): boolean => /^(\S+-producer|(fluvio|lab) produce)\b/.test(argv.join(' '));

const changesBytes = ({ name, value }: EffectiveSetting): boolean =>
  name.endsWith('.serializer') && !isPlain(formatOfClass(value, 'Serializer')!);

const comment = (text: string): string => text.replace(/^/gm, '# ');

function fileCommand(name: string, bytes: Uint8Array): string {
  const text = bytes.length <= LARGEST_PLAIN_FILE_BYTES && isUtf8(bytes) ? textOf(bytes) : undefined;
  if (text !== undefined && !/[^\P{Cc}\t\n]/u.test(text)) {
    return bytes.at(-1) === NEWLINE && !/^END$/m.test(text)
      ? `cat > ${name} <<'END'\n${text}END`
      : `printf %s ${quote(text)} > ${name}`;
  }
  const packed = chunksOf(gzipSync(bytes, { mtime: 0 }), BASE64_LINE_BYTES);
  const lines = Array.from(packed, (piece) => btoa(String.fromCharCode(...piece)));
  return `base64 --decode <<'END' | gunzip > ${name}\n${lines.join('\n')}\nEND`;
}

class BashScript {
  private readonly lines: string[] = [];
  private readonly used = new Set<string>();
  private readonly saved = new Map<string, Uint8Array>();
  private readonly jobs = new Map<Invocation, string>();
  /** The virtual time that the lines so far account for. */
  private now: number | undefined;

  constructor(private readonly events: readonly TraceEvent[]) {}

  async text(): Promise<string> {
    const lastStarts = new Map(
      this.events.flatMap((event) => (event.kind === 'start' ? [[event.invocation, event]] : [])),
    );
    for (const [index, event] of this.events.entries()) {
      const { invocation } = event;
      if (event.kind === 'end') this.end(invocation, event.at);
      else if (event.input.length > 0 || lastStarts.get(invocation) === event) {
        const next = this.events[index + 1];
        this.sleepUntil(event.at);
        await this.start(invocation, event.input, next?.kind === 'end' && next.invocation === invocation);
      }
    }
    for (const invocation of this.jobs.keys()) this.end(invocation, 0);
    return [
      '#!/usr/bin/env bash',
      '# Exported from Partition Lab. It acts on a real cluster: read what it creates and deletes before you run it.',
      ...Object.entries(VARIABLES).flatMap(([name, lines]) => (this.used.has(name) ? [lines] : [])),
      `WORK=$(mktemp -d) && cd "$WORK" || exit\ntrap 'rm -r "$WORK"' EXIT\nexec < /dev/null\n`,
      ...this.lines,
      '',
    ].join('\n');
  }

  private variable(name: string): string {
    this.used.add(name);
    return `$${name}`;
  }

  private sleepUntil(at: number): void {
    const gap = at - (this.now ?? at);
    if (gap >= SHORTEST_SLEEP_MS) this.lines.push(`sleep ${Math.round(gap) / 1000}`);
    this.now = at;
  }

  private async start(invocation: Invocation, input: Uint8Array[], endsNext: boolean): Promise<void> {
    const { argv, outcome, filters, isSilenced } = invocation;
    const leaveOut = (why: string): void => void this.lines.push(comment(`${why}: ${commandLine(argv)}`));
    if (outcome === 'failed' && !isProducer(invocation)) return leaveOut('Failed in the simulator');
    if (argv[0] === 'lab' && FAULTS.includes(argv[1]!)) return leaveOut('FAULT, to cause by hand');
    if (argv[0] === 'lab' && argv[1] !== 'produce') return leaveOut('Only in the simulator');
    const command = await (argv[0] === 'lab' ? this.application(invocation, input) : this.tool(invocation, input));
    if (command === undefined) {
      const warning = `Not sent, since no console tool writes these records: ${commandLine(argv)}`;
      return void this.lines.push(`echo ${quote(warning)} >&2`);
    }
    const pipeline = filters.map(commandLine).join(' | ');
    const isBackground = isConsumer(invocation) && !(endsNext && outcome === 'succeeded');
    // With a plain pipe, $! would be the last filter and not the consumer.
    const output = isSilenced ? ' > /dev/null' : pipeline && (isBackground ? ` > >(${pipeline})` : ` | ${pipeline}`);
    if (!isBackground) return void this.lines.push(command + output);
    const job = `consumer${this.lines.length}`;
    this.jobs.set(invocation, job);
    this.lines.push(`${command}${output} &`, `${job}=$!`, `sleep "${this.variable('PATIENCE')}"`);
  }

  private end(invocation: Invocation, at: number): void {
    const job = this.jobs.get(invocation);
    this.now = Math.max(this.now ?? at, at);
    if (job === undefined) return;
    this.jobs.delete(invocation);
    this.lines.push(
      `${invocation.outcome === 'succeeded' ? '' : `sleep "$PATIENCE"; kill "$${job}"; `}wait "$${job}" || true`,
    );
  }

  private async tool(invocation: Invocation, input: Uint8Array[]): Promise<string> {
    const { argv, files } = invocation;
    const words = await this.words(argv, files);
    return input.length > 0 ? `${words} < ${this.saveInput(argv, input)}` : words;
  }

  /** `lab produce` becomes the system's own producer, with the same settings. */
  private async application({ argv, stdin, files }: Invocation, piped: Uint8Array[]): Promise<string | undefined> {
    const { plan, options } = plansByInput.get(stdin!) ?? {};
    if (!plan || !options || plan.settings.some(changesBytes)) return undefined;
    const input =
      options.file === undefined ? piped : [files.get(options.file) ?? (await SAMPLE_FILES.read(options.file))!];
    const isRewritten =
      options.json || (argv[2] === 'kafka' && !options.raw && (options.key ?? options.keySeparator) !== undefined);
    const lines = isRewritten
      ? asPlainLines(concatBytes(input.map(withoutByteOrderMark)), options)
      : { ...options, input };
    if (!lines) return undefined;
    const {
      groups,
      stdin: source,
      differences,
    } = plan.realCommand({ ...lines, file: this.saveInput(argv, lines.input) });
    this.lines.push(...differences.map(comment));
    return (await this.words(groups.flat(), files)) + (source === undefined ? '' : ` < ${source}`);
  }

  private saveInput(argv: readonly string[], input: Uint8Array[]): string {
    const chunks = argv.includes('--raw') ? input : input.map(withoutByteOrderMark);
    return this.save(`input-${this.saved.size + 1}.txt`, concatBytes(chunks));
  }

  private save(path: string, bytes: Uint8Array): string {
    const name = path.replace(/^.*\//s, '').replace(/[^\w.-]|^[.-]|^$/g, '_');
    if (this.saved.get(name) !== bytes) this.lines.push(fileCommand(name, bytes));
    this.saved.set(name, bytes);
    return name;
  }

  private async words([program, ...args]: readonly string[], files: Invocation['files']): Promise<string> {
    const suffix = /^kafka-(?!avro)/.test(program!) ? this.variable('SH') : '';
    const words = [program === 'fluvio' ? this.variable('FLUVIO') : quote(program!.replace(/\.sh$/, '')) + suffix];
    for (const [index, argument] of args.entries()) {
      const path = namedPath(argument);
      const bytes = files.get(path) ?? (await SAMPLE_FILES.read(path));
      const [, prefix = '', name = ''] =
        /^((?:--[\w.-]+=)?)([\w.]+)=/.exec(argument) ?? /^()(--[\w-]+)=/.exec(argument) ?? [];
      const flagged = args[index - 1]?.startsWith('--') ? ADDRESSES.get(args[index - 1]!) : undefined;
      if (flagged) words.push(`"${this.variable(flagged)}"`);
      else if (ADDRESSES.has(name)) words.push(`${prefix}${name}="${this.variable(ADDRESSES.get(name)!)}"`);
      else if (bytes) words.push(argument.slice(0, argument.length - path.length) + this.save(path, bytes));
      else words.push(quote(argument));
    }
    return words.join(' ');
  }
}

/** The commands that the scenario ran, in order, each with the input and the files that it read. */
export const exportScript = async (scenario: Scenario): Promise<string> =>
  new BashScript(await traceScenario(scenario)).text();
