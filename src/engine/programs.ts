import { BUILTIN_NAMES, type BuiltinName } from '../shell/builtins/names';
import type { Tool } from '../shell/command';
import type { Program } from '../shell/process';
import { LAB_TOOL } from './lab';
import { findTool, lazily, REAL_TOOLS } from './tools';

export const TOOLS = new Map<string, () => Promise<Tool>>([...REAL_TOOLS, ['lab', async () => LAB_TOOL]]);

export const PROGRAM_NAMES: readonly string[] = [...TOOLS.keys(), ...BUILTIN_NAMES, 'help'];

/** Knows every name without loading anything. */
export function findProgram(typed: string): Program | undefined {
  if (typed === 'help') return lazily(async () => (await import('./help')).help);
  if (BUILTIN_NAMES.includes(typed as BuiltinName)) {
    return lazily(async () => (await import('../shell/builtins')).BUILTINS[typed as BuiltinName]);
  }
  return findTool(typed, TOOLS);
}
