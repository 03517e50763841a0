import type { Manifest } from '../cluster/manifest';
import { utf8 } from '../wire/bytes';

const tool = (name: keyof typeof import('./commands')) => async () => (await import('./commands'))[name];

const sample = (name: keyof typeof import('./samples')) => async () => utf8((await import('./samples'))[name]);

const pushSample = (name: 'pushData' | 'pushJob', isIncremental: boolean) => async () =>
  (await import('./quickstart-samples'))[name](isIncremental);

export const VENICE_MANIFEST: Manifest = {
  load: async () => (await import('./system')).VENICE,
  tools: {
    'venice-admin': tool('ADMIN'),
    'venice-producer': tool('PRODUCER'),
    'venice-query': tool('QUERY'),
    'create-store': tool('CREATE_STORE'),
    fetch: tool('FETCH'),
    'fast-client-fetch': tool('FAST_FETCH'),
    'run-vpj': tool('PUSH_JOB'),
    'avro-to-json': tool('AVRO_TO_JSON'),
    java: tool('JAVA'),
  },
  samples: {
    'sample-data/schema/keySchema.avsc': async () => utf8('"string"\n'),
    'sample-data/schema/valueSchema.avsc': async () => utf8('"string"\n'),
    'sample-data/batch-push-data/kv_records.avro': pushSample('pushData', false),
    'sample-data/inc-push-data/kv_records_v1.avro': pushSample('pushData', true),
    ...Object.fromEntries(
      ['single', 'multi'].flatMap((size) =>
        ['batch', 'inc'].map((kind) => [
          `sample-data/${size}-dc-configs/${kind}-push-job.properties`,
          pushSample('pushJob', kind === 'inc'),
        ]),
      ),
    ),
    'member.avsc': sample('MEMBER_SCHEMA'),
    'member-v2.avsc': sample('NEXT_MEMBER_SCHEMA'),
    'members.jsonl': async () => utf8((await import('./sample-writes')).MEMBER_WRITES),
  },
};
