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
  rowsHeight: number;
  laneHeight: number;
  namesBrokers: boolean;
}

export const HEADING_HEIGHT = 18;
const RULER_HEIGHT = 15;
export const CHARACTER_WIDTH = 6.6;
const STATE_CHARACTERS = 'not in ISR'.length;
const SPARE_GAP = 40;
const MAX_ROW_HEIGHT = 46;
const MIN_PITCH = 21;
const MAX_PITCH = 38;
const MAX_CELLS = 60;

const clamp = (low: number, value: number, high: number): number => Math.max(low, Math.min(Math.floor(value), high));

export interface Subject {
  partitions: number;
  replicas: number;
  /** The highest LEO on screen. */
  longest: number;
  /** The length of the longest broker id, or 0 if there is only one broker. */
  brokerDigits: number;
  /** Whether a replica on screen is down, diverged or out of sync. */
  isAmiss: boolean;
}

export function geometryOf(
  width: number,
  height: number,
  { partitions, replicas, longest, brokerDigits, isAmiss }: Subject,
): Geometry {
  const isNarrow = width < 500;
  const namesBrokers = brokerDigits > 0;
  const rowHeight = clamp(
    replicas > 1 ? 18 : 24,
    ((height - HEADING_HEIGHT) / partitions - RULER_HEIGHT) / replicas,
    MAX_ROW_HEIGHT,
  );
  const partitionerRight = isNarrow ? 26 : 80;
  const batchLeft = partitionerRight + (isNarrow ? 14 : clamp(24, width / 24, 60));
  const batchWidth = isNarrow ? 50 : clamp(94, width / 6.4, 170);
  const laneLeft = batchLeft + batchWidth + (isNarrow ? 8 : clamp(14, (width - 480) / 8, 90));
  const logLeft = laneLeft + 15 + 7 * String(partitions - 1).length + (namesBrokers ? 12 + 6 * brokerDigits : 0);
  const cellsLeft = logLeft + 5;
  const digits = Math.max(2, Math.floor(String(longest).length * 1.3));
  const markCharacters = replicas > 1 ? 10 + Math.max(2 * digits, digits + (isAmiss ? 7 : 1)) : 11 + digits;
  const room =
    width - cellsLeft - 12 - (isNarrow ? (isAmiss ? STATE_CHARACTERS : 0) : markCharacters) * CHARACTER_WIDTH;
  const pitch = clamp(MIN_PITCH, Math.min(rowHeight - 3, room / Math.max(1, longest)), MAX_PITCH);
  const cellCount = clamp(2, room / pitch, MAX_CELLS);
  const rowsHeight = replicas * rowHeight;
  const laneHeight = clamp(
    rowsHeight + RULER_HEIGHT,
    (height - HEADING_HEIGHT) / partitions,
    rowsHeight + RULER_HEIGHT + SPARE_GAP,
  );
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
    rowsHeight,
    laneHeight,
    namesBrokers,
  };
}

export const laneTop = ({ laneHeight }: Geometry, partition: number): number => HEADING_HEIGHT + partition * laneHeight;

/** The middle of a lane's rows, from the top of the lane. */
export const laneMiddle = ({ rowsHeight }: Geometry): number => rowsHeight / 2;

/** The left edge of the cell for `offset`. One that has scrolled off is put at the start. */
export const cellLeft = ({ cellsLeft, pitch }: Geometry, firstShown: number, offset: number): number =>
  cellsLeft + Math.max(0, offset - firstShown) * pitch;
