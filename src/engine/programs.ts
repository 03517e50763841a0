import { BUILTIN_NAMES, type BuiltinName } from '../shell/builtins/names';
import { runTool, type Tool } from '../shell/command';
import type { Program } from '../shell/process';
import { fromHost } from '../sim/task';
import { LAB_TOOL } from './lab';
import { fromManifests } from './systems';

export const TOOLS = new Map<string, () => Promise<Tool>>([
  ...fromManifests(({ tools }) => tools),
  ['lab', async () => LAB_TOOL],
]);

export const PROGRAM_NAMES: readonly string[] = [...TOOLS.keys(), ...BUILTIN_NAMES, 'help'];

/** `bin/kafka-topics.sh` is `kafka-topics`. */
export const toolName = (typed: string): string => typed.replace(/^.*\//, '').replace(/\.sh$/, '');

const lazily = (load: () => Promise<Program>): Program =>
  function* (args, process) {
    const program = yield* fromHost(load());
    return (yield* program(args, process)) ?? 0;
  };

/** Knows every name without loading anything. */
export function findProgram(typed: string): Program | undefined {
  if (typed === 'help') return lazily(async () => (await import('./help')).help);
  if (BUILTIN_NAMES.includes(typed as BuiltinName)) {
    return lazily(async () => (await import('../shell/builtins')).BUILTINS[typed as BuiltinName]);
  }
  const name = toolName(typed);
  const load = TOOLS.get(name);
  return load && lazily(() => load().then((tool) => (args, process) => runTool(tool, name, args, process)));
}
