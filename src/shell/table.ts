/** Rows whose cells are padded to their column's widest. A short row gets empty cells. */
export function alignColumns(rows: readonly (readonly (string | number)[])[]): string[][] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, String(cell).length);
  return rows.map((row) => widths.map((width, column) => String(row[column] ?? '').padEnd(width)));
}

/** The layout of `lab`'s own listings. */
export const plainTable = (rows: readonly (readonly (string | number)[])[]): string[] =>
  alignColumns(rows).map((cells) => cells.join('  ').trimEnd());
