// The timestamps that an active-active store keeps beside each value. Follows RmdSchemaGeneratorV1.java.
import { type AvroField, type AvroType, type Datum, writeDatum } from '../../wire/avro';
import { DatumReader, writeLong } from '../../wire/avro-binary';
import { ByteWriter } from '../../wire/writer';
import { arrayOf, collectionIn, INT, identityType, LONG, membersOf, recordOf } from '../schemas/avro-shapes';
import { Removals } from './removals';

export type CollectionStamp = readonly [
  /** The time of the last write that set or deleted the whole field. */
  time: number,
  region: number,
  /** How many of the leading members were left by the last write of the whole field. */
  baseLength: number,
  /** Each later member has a timestamp of its own. */
  addedTimes: readonly number[],
  removals: Removals,
];

export type FieldStamp = number | CollectionStamp;

/** One timestamp for the whole value, or a stamp for each field. */
export type Stamps = number | readonly FieldStamp[];

const NO_REGION = -1;

/** These are the fields of Venice's CollectionMetadata up to its deleted elements, which `Removals` holds. */
const COLLECTION_HEAD = recordOf('CollectionMetadata', [
  ['topLevelFieldTimestamp', LONG],
  ['topLevelColoID', INT],
  ['putOnlyPartLength', INT],
  ['activeElementsTimestamps', arrayOf(LONG)],
]);

/** The metadata begins with a union of these two branches. */
const [ONE_TIMESTAMP, PER_FIELD] = [0, 1];

/** Makes the stamp for a field that got all of `datum` at `time`, from no region in particular. */
export function wholeStamp(type: AvroType, datum: Datum, time: number): FieldStamp {
  const collection = collectionIn(type);
  return collection
    ? [time, NO_REGION, membersOf(type, datum).length, [], new Removals(identityType(collection))]
    : time;
}

const scratch = new ByteWriter();

export function encodeStamps(stamps: Stamps): Uint8Array {
  writeLong(scratch, typeof stamps === 'number' ? ONE_TIMESTAMP : PER_FIELD);
  for (const stamp of typeof stamps === 'number' ? [stamps] : stamps) {
    if (typeof stamp === 'number') writeLong(scratch, stamp);
    else {
      const [time, region, baseLength, addedTimes, removals] = stamp;
      writeDatum(scratch, COLLECTION_HEAD, [time, region, baseLength, addedTimes]);
      removals.write(scratch);
    }
  }
  // The last field, replication_checkpoint_vector, is an array that stays empty.
  scratch.writeByte(0);
  return scratch.take();
}

export function decodeStamps(fields: readonly AvroField[], bytes: Uint8Array): Stamps {
  const reader = new DatumReader(bytes);
  const readTime = (): number => reader.read(LONG, 0) as number;
  if (reader.read(INT, 0) === ONE_TIMESTAMP) return readTime();
  return fields.map(({ type }) => {
    const collection = collectionIn(type);
    if (!collection) return readTime();
    const head = reader.read(COLLECTION_HEAD, 0) as [number, number, number, number[]];
    return [...head, Removals.read(reader, identityType(collection))];
  });
}
