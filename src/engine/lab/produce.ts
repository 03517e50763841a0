// Implements `lab produce`, which stands for an application that uses a system's client library.

import { feedLines } from '../../cluster/feed';
import { openInput, textLines } from '../../cluster/input-options';
import { rolesByJob } from '../../cluster/job-roles';
import { KeyedLines, type LineParser } from '../../cluster/line-parser';
import { type OutgoingRecord, type Producer, UNSET } from '../../cluster/producer';
import type { ProducerPlan, Producing, System } from '../../cluster/system';
import { worldOf } from '../../cluster/world';
import { type Command, command } from '../../shell/command';
import type { LineReader } from '../../shell/line-reader';
import { note, type Process } from '../../shell/process';
import { type Input, printLine, readAll } from '../../shell/streams';
import { directly, fromHost, type Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { counted } from '../../sim/words';
import { deletionWatch, plansByInput, producersByJob, rawRecord } from '../applications';
import { APPLICATION_OPTIONS, type ApplicationOptions } from './application-options';
import { TOPIC } from './operands';
import type { Receipts } from './receipts';
import type { TransactingApplication } from './transacting';

/** At most this many errors or notes of one kind are printed. The rest are only counted. */
const MAX_REMARKS = 20;

/** Only a system that has transactions loads this. */
type TransactionSupport = typeof import('./transacting');

type ApplicationCall = Process & { options: ApplicationOptions };

class Application {
  lines: LineReader | undefined;
  badLines = 0;
  private skippedLines = 0;
  private complaints = 0;
  private readonly noteDeletion: () => void;

  constructor(
    readonly producer: Producer,
    private readonly system: Producing,
    private readonly call: ApplicationCall,
    private readonly receipts: Receipts | undefined,
  ) {
    this.noteDeletion = deletionWatch(producer, call);
    producer.onRefusal = (error) => this.complain(this.lines ? `line ${this.lines.lineNumber}: ${error}` : error);
    producer.onResult = ({ outcome, error, userCount, partition }) => {
      this.noteDeletion();
      if (outcome === 'failed' && userCount > 0)
        this.complain(`${counted(userCount, 'record')} for ${partition.name} failed: ${error}`);
      this.receipts?.printAnswered();
    };
    if (receipts && system.produceRules?.watchBatching) {
      system.produceRules.watchBatching(producer, (timestamp) => receipts.expect(timestamp));
      producer.changed.listeners.add(() => receipts.printAnswered());
    }
  }

  *send(input: Input, transacting?: TransactingApplication): Task {
    const { producer, call } = this;
    const { raw, key, file, awaitEach } = call.options;
    const expectsAtSend = this.receipts && !this.system.produceRules?.watchBatching;
    const expect = expectsAtSend ? ({ timestamp }: OutgoingRecord) => this.expect(timestamp) : undefined;
    if (transacting) transacting.afterSend = expect;
    const afterSend = transacting ? undefined : expect;
    const sink = transacting ?? producer;
    if (raw) {
      const record = rawRecord(key, yield* readAll(input));
      yield* sink.send(record) ?? [];
      afterSend?.(record);
      if (awaitEach) yield* producer.awaitLast();
      return;
    }
    this.lines = textLines(input, file);
    input.prompt = '> ';
    const afterLine = awaitEach ? () => producer.awaitLast() : undefined;
    const parser = yield* this.parser(this.lines);
    yield* directly(feedLines(this.lines, parser, producer, { sink, afterSend, afterLine }));
  }

  close(): void {
    this.noteDeletion();
    const abandoned = this.producer.close();
    this.receipts?.printAnswered();
    if (abandoned > 0) note(this.call, `the application ended without an answer for ${counted(abandoned, 'record')}`);
    if (this.skippedLines > MAX_REMARKS) note(this.call, `${counted(this.skippedLines, 'line')} were skipped in all`);
    if (this.complaints > MAX_REMARKS)
      note(this.call, `${counted(this.producer.failedRecords + this.badLines, 'record')} failed in all`);
    for (const remark of this.system.produceRules?.notesAfter?.(this.producer) ?? []) note(this.call, remark);
  }

  private expect(timestamp: number): void {
    this.receipts!.expect(timestamp === UNSET ? this.producer.scheduler.timestamp : timestamp);
  }

  private complain(error: string): void {
    if (++this.complaints <= MAX_REMARKS) printLine(this.call.stderr, error);
  }

  private *parser(lines: LineReader): Task<LineParser> {
    const { options } = this.call;
    const plain = new KeyedLines(options, () => {
      if (++this.skippedLines <= MAX_REMARKS)
        note(this.call, `line ${lines.lineNumber} has no '${options.keySeparator}', and was skipped`);
    });
    if (!options.json) return plain;
    const { jsonLineParser, refusingArray } = yield* fromHost(import('./json-lines'));
    if (this.system.produceRules?.ownJsonHelp) return refusingArray(plain, lines);
    const strict = jsonLineParser(this.system);
    const parse: LineParser['parse'] = (line, record) => {
      try {
        return strict.parse(line, record);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        const complaint = `line ${lines.lineNumber} was not sent: ${error.message}`;
        // A transaction that went on without the line would commit only a part of its input.
        if (this.producer.transactions) throw new UserError(complaint);
        this.badLines++;
        this.complain(complaint);
        return false;
      }
    };
    return refusingArray({ parse }, lines);
  }
}

/** Opens the plan's producer, sends the input through it, and gives the exit status. */
function* runApplication(
  call: ApplicationCall,
  system: Producing,
  plan: ProducerPlan,
  support?: TransactionSupport,
): Task<number> {
  const { options } = call;
  const input = yield* openInput(options.file, call);
  const Printer = options.verbose ? (yield* fromHost(import('./receipts'))).Receipts : undefined;
  const producer = yield* plan.open();
  const transacting = producer.transactions && new support!.TransactingApplication(producer, call, options);
  const application = new Application(
    producer,
    system,
    call,
    Printer && new Printer(producer, call.stdout, options.json),
  );
  producersByJob.set(call.job, producer);
  plansByInput.set(call.stdin, {
    system: producer.cluster.system,
    plan,
    options,
    mayNameTopic: support !== undefined,
    transactions: producer.transactions,
  });
  try {
    if (!transacting) yield* application.send(input);
    else if (!(yield* transacting.run(application.send(input, transacting)))) return 1;
    if (!options.noFlush) yield* producer.flush();
  } catch (error) {
    // Bad input ends the application, but what came before it is still delivered.
    if (error instanceof UserError && !options.noFlush) yield* producer.flush();
    throw error;
  } finally {
    application.close();
  }
  return producer.failedRecords + application.badLines > 0 ? 1 : 0;
}

export function produceCommand(
  system: Producing,
  loadSystem: () => Promise<System>,
  support?: TransactionSupport,
): Command {
  const { summary, operand, ownJsonHelp, notesBefore } = system.produceRules ?? {};
  const help = APPLICATION_OPTIONS.json.help + (support ? '. It may name its own topic' : '');
  const json = { ...APPLICATION_OPTIONS.json, help: ownJsonHelp ?? help };
  return command({
    summary: summary ?? 'Send records without waiting between them, and flush at the end',
    operands: [operand ?? TOPIC],
    options: { ...APPLICATION_OPTIONS, json, ...support?.TRANSACTION_OPTIONS, ...system.producerOptions },
    withMoreOptions: async () =>
      (await import('./produce-workload')).workloadCommand(
        produceCommand(system, loadSystem, support),
        await loadSystem(),
      ),
    *run(call) {
      rolesByJob.set(call.job, {
        kind: 'producer',
        system: system.clusterIn(worldOf(call)).system,
        topic: call.operands[0]!,
      });
      const plan = yield* system.planProducer(worldOf(call), call.operands[0]!, call.options as never);
      support?.checkTransactionOptions(plan, call.options as ApplicationOptions);
      for (const remark of notesBefore?.(plan) ?? []) note(call, remark);
      return yield* runApplication(call as ApplicationCall, system, plan, support);
    },
  });
}
