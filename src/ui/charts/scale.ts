const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

export const shortNumber = (value: number): string => compact.format(value).replace('K', 'k').replace('B', 'G');

/** A round number at or above the largest value, whose half is round too. */
export function roundTop(largest: number): number {
  if (largest <= 0) return 1;
  const magnitude = 10 ** Math.floor(Math.log10(largest));
  return [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10].find((factor) => factor * magnitude >= largest)! * magnitude;
}
