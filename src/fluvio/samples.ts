// These are the sample records of Fluvio's documentation, so that readers can compare partitions and sizes with it.

export const JSON_LINES = `{"ts":"2020-06-18T10:44:12","started":{"pid":45678}}
{"ts":"2020-06-18T10:44:13","logged_in":{"username":"foo"},"connection":{"addr":"1.2.3.4","port":5678}}
{"ts":"2020-06-18T10:44:15","registered":{"username":"bar","email":"bar@example.com"},"connection":{"addr":"2.3.4.5","port":6789}}
{"ts":"2020-06-18T10:44:16","logged_out":{"username":"foo"},"connection":{"addr":"1.2.3.4","port":5678}}
{"ts":"2020-06-18T10:49:29","logged_in":{"username":"foo"},"connection":{"addr":"1.2.3.4","port":5678}}
{"ts":"2020-06-18T10:50:13","logged_in":{"username":"bar"},"connection":{"addr":"2.3.4.5","port":6789}}
{"ts":"2020-06-18T10:51:13","logged_out":{"username":"bar"},"connection":{"addr":"2.3.4.5","port":6789}}
`;

export const largeLine = (): string => `${''.padEnd(500_000, 'This is a sample line. ')}\n`;

/**
 * There is one example of each kind of SmartModule, and one in JavaScript. Their sources are in examples/smartmodules.
 */
export const EXAMPLE_MODULES = [
  ...['map', 'filter', 'filter_map', 'array_map', 'aggregate'].map((kind) => `fluvio_smartmodule_${kind}.wasm`),
  'mask_digits.js',
];
