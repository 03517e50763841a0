/** A growing table of whole numbers. What was never set is 0. */
export class IntTable {
  private cells = new Int32Array(64);

  constructor(private readonly width: number) {}

  get(row: number, column = 0): number {
    return this.cells[row * this.width + column] ?? 0;
  }

  set(row: number, values: readonly number[]): void {
    const end = (row + 1) * this.width;
    if (end > this.cells.length) {
      const larger = new Int32Array(2 * end);
      larger.set(this.cells);
      this.cells = larger;
    }
    for (let column = 0; column < this.width; column++) this.cells[end - this.width + column] = values[column]!;
  }
}
