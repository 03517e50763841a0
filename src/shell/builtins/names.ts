/** Apart from the commands themselves, so that knowing a name does not load them. */
export const BUILTIN_NAMES = [
  'echo',
  'printf',
  'cat',
  'seq',
  'head',
  'tail',
  'cut',
  'wc',
  'grep',
  'sort',
  'sleep',
  'ls',
  'rm',
  'clear',
  'wait',
  'kill',
  'set',
  'exit',
  'export',
  'true',
  'false',
] as const;

export type BuiltinName = (typeof BUILTIN_NAMES)[number];
