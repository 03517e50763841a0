import type { Manifest } from '../cluster/manifest';
import { utf8 } from '../wire/bytes';

const tool = (name: keyof typeof import('./commands')) => async () => (await import('./commands'))[name];

const sample = (pick: (samples: typeof import('./samples')) => string) => async () =>
  utf8(pick(await import('./samples')));

export const VENICE_MANIFEST: Manifest = {
  load: async () => (await import('./system')).VENICE,
  tools: {
    'venice-admin': tool('ADMIN'),
    'venice-producer': tool('PRODUCER'),
    'venice-query': tool('QUERY'),
    'create-store': tool('CREATE_STORE'),
    fetch: tool('FETCH'),
    java: tool('JAVA'),
  },
  labCommands: { ingestion: async () => (await import('./commands/ingestion')).ingestion },
  samples: {
    'sample-data/schema/keySchema.avsc': async () => utf8('"string"\n'),
    'sample-data/schema/valueSchema.avsc': async () => utf8('"string"\n'),
    'member.avsc': sample(({ memberSchema }) => memberSchema()),
    'member-v2.avsc': sample(({ memberSchema }) => memberSchema({ name: 'city', type: 'string', default: '' })),
    'members.jsonl': sample(({ MEMBER_WRITES }) => MEMBER_WRITES),
  },
};
