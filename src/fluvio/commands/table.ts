import { notSimulated } from '../../shell/arguments';
import { oneOf, option } from '../../shell/options';
import { type Output, printLine, printLines } from '../../shell/streams';
import { alignColumns } from '../../shell/table';

type Rows = readonly (readonly (string | number)[])[];

export const LIST_OPTIONS = {
  output: option('-O, --output <type>', oneOf(['table', 'yaml', 'json', 'toml']), {
    help: 'Only table is simulated',
    default: 'table',
  }),
};

/** As comfy-table draws with no borders: each cell has a space on either side. */
export const tableLines = (rows: Rows, indent: string): string[] =>
  alignColumns(rows).map((cells) => indent + cells.map((cell) => ` ${cell} `).join(''));

export function requireTable(output: string): void {
  if (output !== 'table') throw notSimulated(`--output ${output}`);
}

export function printListing(
  stdout: Output,
  header: readonly string[],
  rows: Rows,
  whenEmpty: string,
  indent = ' ',
): void {
  if (rows.length === 0) printLine(stdout, whenEmpty);
  else printLines(stdout, tableLines([header, ...rows], indent));
}
