// Help and complaints in the layout of Rust's clap 4.5, which `fluvio` uses. `lab` speaks the same way.
import type { Misuse, Operand } from './arguments';
import type { Dialect, Usage } from './command';
import { longFlag, type Option } from './options';
import { printLine } from './streams';

const shown = (option: Option): string => longFlag(option) + (option.placeholder ? ` <${option.placeholder}>` : '');

const shownOperand = ({ name, optional, repeats }: Operand): string =>
  (optional ? `[${name}]` : `<${name}>`) + (repeats ? '...' : '');

function usage(path: readonly string[], { options, operands = [] }: Usage): string {
  const all = Object.values(options);
  const optional = all.some((option) => !option.required) ? ['[OPTIONS]'] : [];
  return [
    'Usage:',
    ...path,
    ...optional,
    ...all.filter((option) => option.required).map(shown),
    ...operands.map(shownOperand),
  ].join(' ');
}

function optionHelp(option: Option): string[] {
  const short = option.flags.length > 1 ? `${option.flags[0]}, ` : option.flags[0]!.startsWith('--') ? '    ' : '';
  const choices = option.type?.choices ? ` [possible values: ${option.type.choices.join(', ')}]` : '';
  const initial = option.default === undefined ? '' : ` [default: ${option.default}]`;
  return [`  ${short}${shown(option)}`, `          ${option.help}${initial}${choices}`];
}

function help(path: readonly string[], command: Usage): string {
  const { summary, operands = [], options } = command;
  const width = Math.max(...operands.map((operand) => shownOperand(operand).length));
  const operandRows = operands.map((operand) => `  ${shownOperand(operand).padEnd(width)}  ${operand.help}`);
  return [
    ...[summary, '', usage(path, command), ''],
    ...(operands.length > 0 ? ['Arguments:', ...operandRows, ''] : []),
    ...['Options:', ...Object.values(options).flatMap(optionHelp), '  -h, --help', '          Print help'],
  ].join('\n');
}

const NOT_PROVIDED = 'the following required arguments were not provided:';

/** The paragraphs before the closing hint. */
function complaint(misuse: Exclude<Misuse, { kind: 'help' }>, path: readonly string[], command: Usage): string[] {
  const usageLine = usage(path, command);
  switch (misuse.kind) {
    case 'unknown option': {
      const tip = command.operands
        ? [`  tip: to pass '${misuse.argument}' as a value, use '-- ${misuse.argument}'`]
        : [];
      return [`unexpected argument '${misuse.argument}' found`, ...tip, usageLine];
    }
    case 'extra operand':
      return [`unexpected argument '${misuse.argument}' found`, usageLine];
    case 'missing value':
      return [`a value is required for '${shown(misuse.option)}' but none was supplied`];
    case 'missing option':
      return [`${NOT_PROVIDED}\n  ${shown(misuse.option)}`, usageLine];
    case 'missing operand':
      return [[NOT_PROVIDED, ...misuse.operands.map(shownOperand)].join('\n  '), usageLine];
    case 'repeated':
      return [`the argument '${shown(misuse.option)}' cannot be used multiple times`, usageLine];
    case 'unwanted value':
      return [
        `unexpected value '${misuse.value}' for '${shown(misuse.option)}' found; no more were expected`,
        usageLine,
      ];
    case 'bad value':
      return [`invalid value '${misuse.value}' for '${shown(misuse.option)}': ${misuse.reason}`];
    case 'conflict':
      return [`the argument '${shown(misuse.option)}' cannot be used with '${shown(misuse.other)}'`, usageLine];
  }
}

export const CLAP: Dialect = {
  dashedValues: false,
  explain(misuse, path, command, { stdout, stderr }) {
    if (misuse.kind === 'help') {
      printLine(stdout, help(path, command));
      return 0;
    }
    printLine(stderr, `error: ${complaint(misuse, path, command).join('\n\n')}\n\nFor more information, try '--help'.`);
    return 2;
  },
};
