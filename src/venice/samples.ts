export const CONTROLLER_URL = 'http://venice-controller:5555';
export const ROUTER_URL = 'http://venice-router:7777';

export const KEY_SCHEMA_FILE = 'sample-data/schema/keySchema.avsc';
export const VALUE_SCHEMA_FILE = 'sample-data/schema/valueSchema.avsc';

const MEMBER_FIELDS = [
  { name: 'company', type: 'string', default: '' },
  { name: 'number', type: 'long', default: 0 },
  { name: 'skills', type: { type: 'array', items: 'string' }, default: [] },
  { name: 'scores', type: { type: 'map', values: 'int' }, default: {} },
];

const memberSchema = (...more: object[]): string =>
  `{"type":"record","name":"Member","fields":[\n${[...MEMBER_FIELDS, ...more].map((field) => `  ${JSON.stringify(field)}`).join(',\n')}\n]}\n`;

export const MEMBER_SCHEMA = memberSchema();
export const NEXT_MEMBER_SCHEMA = memberSchema({ name: 'city', type: 'string', default: '' });
