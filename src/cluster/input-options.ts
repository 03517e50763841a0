// How a produce command reads its input. `lab produce` takes these as `fluvio produce` spells them.
import { LineReader } from '../shell/line-reader';
import { flag, option, TEXT, type ValueType } from '../shell/options';
import type { Process } from '../shell/process';
import { type Input, QueuedInput } from '../shell/streams';
import type { Task } from '../sim/task';
import { UserError } from '../sim/user-error';

const SEPARATOR: ValueType<string> = {
  parse(text) {
    if (text === '') throw new UserError(`must be non-empty. If using '=', type it as '--key-separator "="'`);
    return text;
  },
};

export const INPUT_OPTIONS = {
  key: option('--key <KEY>', TEXT, { help: 'Give every record this key', conflicts: ['keySeparator'] }),
  keySeparator: option('--key-separator <KEY_SEPARATOR>', SEPARATOR, {
    help: 'Split each line into key and value at the first occurrence of this text',
    conflicts: ['raw'],
  }),
  raw: flag('--raw', { help: 'Send the whole input as one record, whatever bytes it holds' }),
  file: option('-f, --file <FILE>', TEXT, { help: 'Read this file in place of standard input' }),
};

export function* openInput(file: string | undefined, { shell, stdin }: Process): Task<Input> {
  return file === undefined ? stdin : QueuedInput.ofFile(yield* shell.files.read(file));
}

export const textLines = (input: Input, file: string | undefined): LineReader =>
  new LineReader(input, file ?? 'standard input');
