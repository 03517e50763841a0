// `lab produce` for a workload: records with fields and times, sent by a fleet.
import { openInput } from '../../cluster/input-options';
import { rolesByJob } from '../../cluster/job-roles';
import type { Producer } from '../../cluster/producer';
import type { System } from '../../cluster/system';
import { worldOf } from '../../cluster/world';
import type { Command } from '../../shell/command';
import { longFlag } from '../../shell/options';
import { note, type Process } from '../../shell/process';
import { type Input, printLine } from '../../shell/streams';
import { Fiber, type Task, yieldToHost } from '../../sim/task';
import { total } from '../../sim/total';
import { UserError } from '../../sim/user-error';
import { counted, listed } from '../../sim/words';
import { deletionWatch, producersByJob } from '../applications';
import { Fleet, HEADERS_NOTE, planFleet } from '../workload/fleet';
import { isGiven, readingOf, WORKLOAD_OPTIONS, type WorkloadOptions } from '../workload/options';
import { WorkloadReader, windowsOf } from '../workload/reader';
import { addRecord, refuseSummary, Tape, tapeOf } from '../workload/tape';
import type { ApplicationOptions } from './application-options';
import { checkRate } from './paced-lines';
import { TransactingApplication } from './transacting';
import { checkTransactionOptions, transactionalIdOf } from './transaction-options';

const MAX_COMPLAINTS = 20;

type WorkloadCall = Process & { operands: string[]; options: ApplicationOptions & WorkloadOptions };

/** Records without times are sent as they come, so the input need never end. Any others are first put in order. */
function* sendStream(reader: WorkloadReader, fleet: Fleet, { rate, limit }: WorkloadOptions): Task {
  let tape = new Tape(limit);
  while (yield* reader.fill()) {
    while (reader.next()) addRecord(reader, tape);
    if (reader.hasTimes || (rate ?? limit) !== undefined) yield* yieldToHost();
    else {
      yield* fleet.play(tape);
      tape = new Tape();
    }
  }
  yield* fleet.play(tape);
}

function* sendAll(input: Input, fleet: Fleet, call: WorkloadCall, system: System): Task {
  const { options } = call;
  const reading = readingOf(options, system.produceRules?.ownJsonHelp === undefined);
  const source = options.file ?? 'standard input';
  function report({ rows }: WorkloadReader): void {
    for (const remark of rows.notes) note(call, remark);
  }
  if (input.kind !== 'files') {
    const reader = new WorkloadReader(input, source, reading, true);
    yield* sendStream(reader, fleet, options);
    report(reader);
    return;
  }
  for (let file = yield* input.read(); file; file = yield* input.read()) {
    const reader = new WorkloadReader(windowsOf(file), source, reading);
    const tape = yield* tapeOf(reader, options.limit ?? Infinity, yieldToHost);
    report(reader);
    yield* fleet.play(tape);
  }
}

function verboseRefusal(options: WorkloadOptions): UserError {
  const given = Object.entries(WORKLOAD_OPTIONS).filter(([name]) => isGiven(options[name as keyof WorkloadOptions]));
  return new UserError(`-v (--verbose) cannot be used with ${listed(given.map(([, option]) => longFlag(option)))}.`, 2);
}

function* produceWorkload(call: WorkloadCall, system: System): Task<number> {
  const { options } = call;
  const world = worldOf(call);
  rolesByJob.set(call.job, { kind: 'producer', system: system.clusterIn(world).system, topic: call.operands[0]! });
  refuseSummary(options);
  if (options.rate !== undefined) checkRate(options.rate);
  if (options.verbose) throw verboseRefusal(options);
  const plans = yield* planFleet(system, world, call.operands[0]!, options, options.fleet);
  checkTransactionOptions(plans[0]!, options);
  if (plans.length > 1 && plans.some(transactionalIdOf))
    throw new UserError(
      'A fleet cannot share one transactional.id, because each instance would fence the one before.',
      2,
    );
  const input = yield* openInput(options.file, call);
  const producers: Producer[] = [];
  let complaints = 0;
  function complain(error: string): void {
    if (++complaints <= MAX_COMPLAINTS) printLine(call.stderr, error);
  }
  const fleet = new Fleet(producers, system, options);
  let noteDeletion: (() => void) | undefined;
  try {
    for (const plan of plans) producers.push(yield* plan.open());
    noteDeletion = deletionWatch(producers[0]!, call);
    for (const producer of producers) {
      producer.onRefusal = complain;
      producer.onResult = ({ outcome, error, userCount, partition }) => {
        noteDeletion!();
        if (outcome === 'failed') complain(`${counted(userCount, 'record')} for ${partition.name} failed: ${error}`);
      };
    }
    producersByJob.set(call.job, producers[0]!);
    let refusal: UserError | undefined;
    try {
      const transacting = producers[0]!.transactions && new TransactingApplication(producers[0]!, call, options);
      fleet.sink = transacting;
      const feed = sendAll(input, fleet, call, system);
      if (!transacting) yield* feed;
      else if (!(yield* transacting.run(feed))) return 1;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      // Bad input ends the application, but what came before it is still delivered.
      refusal = error;
    }
    const flushes = options.noFlush ? [] : producers.map((producer) => new Fiber(world.scheduler, producer.flush()));
    for (const flush of flushes) yield* flush.join();
    if (refusal) throw refusal;
  } finally {
    noteDeletion?.();
    const abandoned = total(producers, (producer) => producer.close());
    if (abandoned > 0) note(call, `the application ended without an answer for ${counted(abandoned, 'record')}`);
  }
  if (fleet.hasDroppedHeaders) note(call, HEADERS_NOTE);
  const failed = total(producers, ({ failedRecords }) => failedRecords);
  if (complaints > MAX_COMPLAINTS) note(call, `${counted(failed, 'record')} failed in all`);
  return failed > 0 ? 1 : 0;
}

/** `plain` has refused an option that it does not know, or was asked for its help. */
export const workloadCommand = ({ withMoreOptions: _, ...plain }: Command, system: System): Command => ({
  ...plain,
  options: { ...plain.options, ...WORKLOAD_OPTIONS },
  run: (call) => produceWorkload(call as unknown as WorkloadCall, system),
});
