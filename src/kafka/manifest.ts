import type { Manifest } from '../cluster/manifest';

export const KAFKA_MANIFEST: Manifest = {
  load: () => Promise.reject(new Error('Kafka is not built yet')),
  tools: {},
  labCommands: {},
  samples: {},
};
