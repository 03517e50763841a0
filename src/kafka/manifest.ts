import type { Manifest } from '../cluster/manifest';

export const KAFKA_MANIFEST: Manifest = {
  load: async () => (await import('./system')).KAFKA,
  tools: {
    'kafka-topics': async () => (await import('./commands/topics')).TOOL,
  },
  labCommands: {},
  samples: {},
};
