const HEADING_HEIGHT = 18;
const REGION_HEADER_HEIGHT = 26;
export const CELL_WIDTH = 24;
export const CONTROL_WIDTH = 7;
const REGION_GAP = 5;
const REGION_FOOT = 4;
const LANE_HEIGHTS = { least: 22, most: 92 };

/** A stretch from left to right. */
export type Column = readonly [left: number, right: number];

export interface PathGeometry {
  isNarrow: boolean;
  producer: Column;
  realTime: Column;
  leader: Column;
  version: Column;
  followers: Column;
  router: Column;
  laneHeight: number;
  /** Of a topic's box, and of a server's. */
  boxHeight: number;
  regionHeight: number;
  height: number;
}

export function pathGeometry(width: number, height: number, regions: number, lanes: number): PathGeometry {
  const isNarrow = width < 520;
  const [gap, producer, leader, followers, router] = isNarrow ? [11, 0, 24, 32, 30] : [22, 40, 34, 46, 34];
  const start = isNarrow ? 22 : 8;
  const topics = width - start - 8 - (isNarrow ? 4 : 6) * gap - producer - leader - followers - router;
  let left = start;
  const next = (size: number, after = gap): Column => {
    left += size + after;
    return [left - size - after, left - after];
  };
  const chrome = REGION_HEADER_HEIGHT + REGION_FOOT + REGION_GAP;
  const fitted = Math.floor(((height - HEADING_HEIGHT + REGION_GAP) / regions - chrome) / lanes);
  const laneHeight = Math.max(LANE_HEIGHTS.least, Math.min(LANE_HEIGHTS.most, fitted));
  const regionHeight = chrome - REGION_GAP + lanes * laneHeight;
  return {
    isNarrow,
    producer: next(producer, isNarrow ? 0 : 2 * gap),
    realTime: next(topics / 2),
    leader: next(leader),
    version: next(topics / 2),
    followers: next(followers),
    router: next(router),
    laneHeight,
    boxHeight: Math.min(32, laneHeight - 3),
    regionHeight,
    height: HEADING_HEIGHT + regions * (regionHeight + REGION_GAP) - REGION_GAP,
  };
}

export const regionTop = ({ regionHeight }: PathGeometry, region: number): number =>
  HEADING_HEIGHT + region * (regionHeight + REGION_GAP);

/** The middle of a region's lane number `lane`, which may be a fraction. */
export const laneMiddle = (geometry: PathGeometry, region: number, lane: number): number =>
  regionTop(geometry, region) + REGION_HEADER_HEIGHT + (lane + 0.5) * geometry.laneHeight;

export const middleOf = ([left, right]: Column): number => (left + right) / 2;
