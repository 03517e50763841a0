// Follows AvroCollectionElementComparator.java. A field's `order` attribute is left out.
import { compareText } from '../../sim/words';
import type { AvroType, Branch, Datum } from '../../wire/avro';

function compareRuns(a: ArrayLike<unknown>, b: ArrayLike<unknown>, compareAt: (index: number) => number): number {
  for (let index = 0; index < Math.min(a.length, b.length); index++) {
    const order = compareAt(index);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

export function compareData(type: AvroType, a: Datum, b: Datum): number {
  const [left, right] = [a as Datum[], b as Datum[]];
  switch (type.kind) {
    case 'null':
      return 0;
    case 'enum':
      return type.symbols.indexOf(a as string) - type.symbols.indexOf(b as string);
    case 'bytes':
    case 'fixed':
      // Java's bytes are signed.
      return compareRuns(left, right, (at) => Math.sign(((left[at] as number) << 24) - ((right[at] as number) << 24)));
    case 'array':
      return compareRuns(left, right, (at) => compareData(type.items, left[at]!, right[at]!));
    case 'record':
      return compareRuns(left, right, (at) => compareData(type.fields[at]!.type, left[at]!, right[at]!));
    case 'map': {
      const [ours, theirs] = [[...(a as Map<string, Datum>)], [...(b as Map<string, Datum>)]];
      const compareAt = (at: number): number =>
        compareText(ours[at]![0], theirs[at]![0]) || compareData(type.values, ours[at]![1], theirs[at]![1]);
      return ours.length - theirs.length || compareRuns(ours, theirs, compareAt);
    }
    case 'union': {
      const [ours, theirs] = [a as Branch, b as Branch];
      return ours.index - theirs.index || compareData(type.branches[ours.index]!, ours.value, theirs.value);
    }
    default:
      return a! < b! ? -1 : a! > b! ? 1 : 0;
  }
}

/** Venice's serializer writes a map's entries in the order of their keys, so that equal values give equal bytes. */
export function withSortedMaps(datum: Datum): Datum {
  if (typeof datum !== 'object' || datum === null || datum instanceof Uint8Array) return datum;
  if (Array.isArray(datum)) return datum.map(withSortedMaps);
  if ('index' in datum) return { index: datum.index, value: withSortedMaps(datum.value) };
  const entries = [...(datum as Map<string, Datum>)].sort(([a], [b]) => compareText(a, b));
  return new Map(entries.map(([key, value]) => [key, withSortedMaps(value)]));
}
