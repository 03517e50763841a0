// All that is ignored when two transcripts are compared. Each is random, timed or particular to a machine.

const MASKS: [pattern: RegExp, replacement: string][] = [
  // The wall clock. Timestamps that a script sets are from 2023, and are compared.
  [/\b20(2[6-9]|[3-9]\d)-\d\d-\d\d[T ]\d\d:\d\d:\d\d[.,]\d+/g, '<time>'],
  [/\b1(7[6-9]|[89]\d)\d{10}\b/g, '<now>'],
  [/(Time: <now> .* crc: )\d+/g, '$1<crc>'],
  // Ids that the cluster draws or counts out, and the checksum of a batch that holds one.
  [/(TopicId: )[\w-]{22}/g, '$1<id>'],
  [/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<uuid>'],
  [/(producerId: )\d+( .* crc: )(\d+|<crc>)/g, '$1<id>$2<crc>'],
  [/(correlation id )\d+/g, '$1<n>'],
  // Whether a client meets a topic that is not ready or a broker that is down, and how often, is a race.
  [/^! .* WARN .*\(org\.apache\.kafka\.clients\.NetworkClient\)\n/gm, ''],
  // Speeds, and the age of an expired batch.
  [/[\d.]+(?= (records\/sec|MB\/sec|ms (avg|max|\d+(\.9)?th|has passed)))/g, '<n>'],
  // Where a broker keeps its data.
  [/("logDir":")[^"]*/g, '$1<folder>'],
];

export const masked = (transcript: string): string =>
  MASKS.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), transcript);

/** A recording's first line names the system's version. */
export const maskedRecording = (recording: string): string => masked(recording.slice(recording.indexOf('\n') + 1));
