// Holds what `lab produce` shares with the producer panel and with the script export.

import { OutgoingRecord, type Producer } from '../cluster/producer';
import type { ProducerPlan } from '../cluster/system';
import type { SystemName } from '../cluster/system-names';
import type { Transactions } from '../cluster/transactions';
import type { Job } from '../shell/job';
import { note, type Process } from '../shell/process';
import type { Input } from '../shell/streams';
import { utf8 } from '../wire/bytes';
import type { ApplicationOptions } from './lab/application-options';
import type { TransactingApplication } from './lab/transacting';

/** Maps each job to its producer, so that the page can show the state of the producer that it started. */
export const producersByJob = new WeakMap<Job, Producer>();

/** Lets `lab transaction` reach the application that holds a producer. */
export const applicationsByProducer = new WeakMap<Producer, TransactingApplication>();

/** Records the progress of each job's `lab generate`, or the rate of its `lab repeat`, so that the page can show it. */
export const sourcesByJob = new WeakMap<Job, { generator: { made: number }; count: number } | { perSecond: number }>();

/**
 * Records the settings of each `lab produce` by its standard input, so that the export can turn it into a real command.
 */
export const plansByInput = new WeakMap<
  Input,
  {
    system: SystemName;
    plan: ProducerPlan;
    options: ApplicationOptions;
    mayNameTopic: boolean;
    transactions?: Transactions;
  }
>();

/**
 * Gives a function that notes, once, that the producer's topic has been deleted. Kafka makes the topic again at the
 * next send, so nothing fails and the loss would go unseen.
 */
export function deletionWatch(producer: Producer, process: Process): () => void {
  let isNoted = false;
  return () => {
    if (isNoted || !producer.hasOutlivedTopic) return;
    isNoted = true;
    const { cluster, topicName } = producer;
    const successor = cluster.topics.has(topicName) ? '. A new topic has its name' : '';
    note(process, `topic ${topicName} was deleted, with its records, while the application ran${successor}`);
  };
}

/** Makes the single record that `--raw` sends for its whole input. */
export function rawRecord(key: string | undefined, bytes: Uint8Array): OutgoingRecord {
  const record = new OutgoingRecord();
  record.key.cover(key === undefined ? null : utf8(key));
  record.value.cover(bytes);
  return record;
}
