// An update on a store that is not active-active. Follows WriteComputeHandlerV1.java.
import type { AvroField, Datum } from '../../wire/avro';
import { collectionIn, collectionOf, type Member, membersOf } from '../schemas/avro-shapes';
import type { Change } from '../schemas/update';
import { nameOfMember } from './collection';

/** Additions come first. A removal takes only the first of equal elements. */
export function changedInLogOrder({ type }: AvroField, datum: Datum, change: Change | undefined): Datum {
  if (!change) return datum;
  if ('set' in change) return change.set;
  const collection = collectionIn(type)!;
  const nameOf = (member: Member): string => nameOfMember(collection, member);
  const members = membersOf(type, datum);
  const places = new Map(members.map((member, at) => [nameOf(member), at]));
  for (const member of membersOf(collection, change.add)) {
    const place = places.get(nameOf(member)) ?? members.length;
    members[place] = member;
    places.set(nameOf(member), place);
  }
  const removals = new Map<string, number>();
  for (const name of change.remove.map((identity) => nameOf([identity, identity])))
    removals.set(name, (removals.get(name) ?? 0) + 1);
  const isKept = (member: Member): boolean => {
    const owed = removals.get(nameOf(member)) ?? 0;
    if (owed > 0) removals.set(nameOf(member), owed - 1);
    return owed === 0;
  };
  return collectionOf(type, members.filter(isKept));
}
