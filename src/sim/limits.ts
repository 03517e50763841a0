/** The largest inputs that the simulator accepts. docs/scripts.md states them for users. */
export const LIMITS = {
  fileBytes: 512 * 2 ** 20,
  generatedRecords: 10_000_000,
  generatedBytes: 2 ** 30,
  partitionsPerTopic: 1000,
  brokers: 12,
  wordsPerExpansion: 1_000_000,
} as const;
