// Shows the bytes that Kafka's serializers make of the panel's first record.

import type { QueryContext } from '../../../engine/query';
import { readProperties } from '../../../kafka/config';
import { loadPlugins } from '../../../kafka/serializers';
import type { Task } from '../../../sim/task';
import { UserError } from '../../../sim/user-error';
import { hexOf } from '../../../wire/bytes';
import type { Span } from '../../../wire/span';
import type { Draft } from '../draft';
import { runWithDraftFiles } from '../dry-run';
import { firstRecords } from '../first-records';

const BYTES_SHOWN = 48;

export type Serialized = Record<'key' | 'value', { hex: string; bytes: number; textBytes: number }>;

const compared = (before: Span, after: Span): Serialized['key'] => ({
  hex: hexOf(after.toBytes(BYTES_SHOWN), ' ') + (after.length > BYTES_SHOWN ? ' …' : ''),
  bytes: after.length,
  textBytes: before.length,
});

function* serializeFirst({ simulation, attachment }: QueryContext, draft: Draft): Task<Serialized | null> {
  const { world } = simulation.machine;
  const { config, ...settings } = draft.settings;
  const given = yield* readProperties(
    world.files,
    config,
    Object.entries(settings).filter(([name]) => !name.startsWith('partitioner')),
  );
  const plugins = yield* loadPlugins(world, draft.topic, given);
  const [record] = yield* firstRecords(draft, attachment, 1);
  if (!record) return null;
  const { key, value } = plugins.create('forecast').serialize(record);
  return { key: compared(record.key, key), value: compared(record.value, value) };
}

/** Returns null if there is an error, because the preview already reports it. */
export default function serialized(context: QueryContext, draft: Draft): Promise<Serialized | null> {
  return runWithDraftFiles(serializeFirst(context, draft), draft, context.simulation).catch((error) =>
    error instanceof UserError ? null : Promise.reject(error),
  );
}
