import type { Manifest } from '../cluster/manifest';
import { utf8 } from '../wire/bytes';
import { ACCOUNT_LINES } from './account-lines';
import { EXAMPLE_MODULES, JSON_LINES, largeLine } from './samples';

export const FLUVIO_MANIFEST: Manifest = {
  load: async () => (await import('./system')).FLUVIO,
  tools: {
    fluvio: async () => (await import('./commands')).FLUVIO_TOOL,
    cdk: async () => (await import('./commands/cdk')).CDK_TOOL,
  },
  samples: {
    'records.txt': async () => utf8(ACCOUNT_LINES),
    'events.jsonl': async () => utf8(JSON_LINES),
    'large-data-file.txt': async () => utf8(largeLine()),
    ...Object.fromEntries(
      EXAMPLE_MODULES.map((name) => [name, async () => (await import('./smartmodules/examples')).exampleModule(name)]),
    ),
  },
};
