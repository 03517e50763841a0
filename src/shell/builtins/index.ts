import { type Command, loaded, runTool } from '../command';
import type { Program } from '../process';
import { UNIX } from './dialect';
import type { BuiltinName } from './names';
import { echo, printf, seq } from './printing';
import { grep, sort, wc } from './searching';
import { clear, exit, exitingWith, exportVariables, kill, ls, rm, set, sleep, wait } from './session';
import { cat, cut, head, tail } from './slicing';

const unchanged = (args: string[]): string[] => args;

/** `head -3` is `head -n 3`. */
const withCountFlag = (args: string[]): string[] =>
  /^-\d+$/.test(args[0] ?? '') ? ['-n', args[0]!.slice(1), ...args.slice(1)] : args;

/** Every signal acts as Ctrl-C. */
const withoutSignal = (args: string[]): string[] => args.filter((argument) => !/^-([A-Z]+|\d+)$/.test(argument));

const tool =
  (name: string, definition: Command, prepare = unchanged): Program =>
  (args, process) =>
    runTool({ dialect: UNIX, load: loaded(definition) }, name, prepare(args), process);

export const BUILTINS: Record<BuiltinName, Program> = {
  echo,
  printf,
  seq,
  wait,
  cat: tool('cat', cat),
  head: tool('head', head, withCountFlag),
  tail: tool('tail', tail, withCountFlag),
  cut: tool('cut', cut),
  wc: tool('wc', wc),
  grep: tool('grep', grep),
  sort: tool('sort', sort),
  sleep: tool('sleep', sleep),
  ls: tool('ls', ls),
  rm: tool('rm', rm),
  clear: tool('clear', clear),
  kill: tool('kill', kill, withoutSignal),
  set: tool('set', set, (args) => ['--', ...args]),
  exit: tool('exit', exit),
  export: tool('export', exportVariables),
  true: tool('true', exitingWith(0)),
  false: tool('false', exitingWith(1)),
};
