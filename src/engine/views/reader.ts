import type { SystemName } from '../../cluster/system-names';
import type { World } from '../../cluster/world';
import type { Format } from '../../kafka/serializers/classes';
import type { Decoded } from '../../kafka/serializers/decode';
import { textOf } from '../../wire/bytes';

/** Turns a stored key or value into what a consumer would print. */
export type Reader = (bytes: Uint8Array, deserializer?: Format) => Omit<Decoded, 'format'>;

export const readAsText: Reader = (bytes) => ({ text: textOf(bytes), isError: false });

export async function loadReader(system: SystemName): Promise<(world: World) => Reader> {
  if (system !== 'kafka') return () => readAsText;
  const { decode } = await import('../../kafka/serializers/decode');
  return (world) => (bytes, deserializer) => decode(world, bytes, deserializer);
}
