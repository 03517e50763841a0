// Where everything in the Flow view goes, for a given size.

export interface Geometry {
  width: number;
  isNarrow: boolean;
  partitionerRight: number;
  batchLeft: number;
  batchWidth: number;
  /** Where the partition's name is. */
  laneLeft: number;
  logLeft: number;
  cellsLeft: number;
  cellCount: number;
  /** From one cell to the next. */
  pitch: number;
  /** Of one replica's row. */
  rowHeight: number;
  laneHeight: number;
  namesBrokers: boolean;
}

export const HEADING_HEIGHT = 18;
const RULER_HEIGHT = 15;
const MARK_TEXT_WIDTH = 134;
const MAX_CELLS = 60;

const clamp = (low: number, value: number, high: number): number => Math.max(low, Math.min(Math.floor(value), high));

export function geometryOf(
  width: number,
  height: number,
  partitions: number,
  replicas: number,
  namesBrokers: boolean,
): Geometry {
  const isNarrow = width < 520;
  const rowHeight = clamp(
    replicas > 1 ? 18 : 24,
    ((height - HEADING_HEIGHT) / partitions - RULER_HEIGHT) / replicas,
    38,
  );
  const pitch = clamp(22, rowHeight - 3, 32);
  const partitionerRight = isNarrow ? 30 : 84;
  const batchLeft = partitionerRight + (isNarrow ? 16 : 36);
  const batchWidth = isNarrow ? 58 : clamp(104, width / 6, 170);
  const laneLeft = batchLeft + batchWidth + (isNarrow ? 8 : clamp(24, width / 18, 90));
  const logLeft = laneLeft + (partitions > 100 ? 38 : 28) + (namesBrokers ? 34 : 0);
  const cellsLeft = logLeft + 5;
  const cellCount = clamp(2, (width - cellsLeft - (isNarrow ? 8 : MARK_TEXT_WIDTH)) / pitch, MAX_CELLS);
  const laneHeight = replicas * rowHeight + RULER_HEIGHT;
  return {
    width,
    isNarrow,
    partitionerRight,
    batchLeft,
    batchWidth,
    laneLeft,
    logLeft,
    cellsLeft,
    cellCount,
    pitch,
    rowHeight,
    laneHeight,
    namesBrokers,
  };
}

export const laneTop = ({ laneHeight }: Geometry, partition: number): number => HEADING_HEIGHT + partition * laneHeight;

/** The middle of a lane's rows, from the top of the lane. */
export const laneMiddle = ({ laneHeight }: Geometry): number => (laneHeight - RULER_HEIGHT) / 2;

/** The left edge of the cell for `offset`. One that has scrolled off is put at the start. */
export const cellLeft = ({ cellsLeft, pitch }: Geometry, firstShown: number, offset: number): number =>
  cellsLeft + Math.max(0, offset - firstShown) * pitch;
