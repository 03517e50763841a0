import type { Manifest } from '../cluster/manifest';

export const VENICE_MANIFEST: Manifest = {
  load: () => Promise.reject(new Error('Venice is not built yet')),
  tools: {},
  labCommands: {},
  samples: {},
};
