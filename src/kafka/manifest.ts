import type { Manifest } from '../cluster/manifest';
import { SERIALIZER_MANIFEST } from './serializers/manifest';

export const KAFKA_MANIFEST: Manifest = {
  load: async () => (await import('./system')).KAFKA,
  tools: {
    ...SERIALIZER_MANIFEST.tools,
    'kafka-topics': async () => (await import('./commands/topics')).TOOL,
  },
  labCommands: { ...SERIALIZER_MANIFEST.labCommands },
  samples: { ...SERIALIZER_MANIFEST.samples },
};
