// A list or map field of an active-active store. Follows SortBasedCollectionFieldOpHandler.java.
import { type AvroField, type Datum, datumToJson } from '../../wire/avro';
import { compareData } from '../schemas/avro-order';
import {
  type CollectionType,
  collectionIn,
  collectionOf,
  identityType,
  type Member,
  membersOf,
} from '../schemas/avro-shapes';
import type { CollectionStamp } from './metadata';
import { Removals } from './removals';
import { contest, type Origin, type Ruling } from './ruling';

interface Dated {
  member: Member;
  time: number;
}

/** A member's identity is readable text, which is equal for equal members. */
export const nameOfMember = (type: CollectionType, [identity]: Member): string =>
  datumToJson(identityType(type), identity, 'plain');

export class MergedCollection {
  time: number;
  /** The members that the last write of the whole field left. */
  base: Member[];
  readonly added: Map<string, Dated>;
  /** The removals that are still encoded. All of them are older than those in `decodedRemovals`. */
  private encodedRemovals: Removals;
  private readonly decodedRemovals = new Map<string, Dated>();
  private region: number;
  private readonly type: CollectionType;

  constructor(
    private readonly field: AvroField,
    public datum: Datum,
    [time, region, , addedTimes, removals]: CollectionStamp,
    private readonly rulings: Ruling[] = [],
  ) {
    this.type = collectionIn(field.type)!;
    this.time = time;
    this.region = region;
    this.base = membersOf(field.type, datum);
    const added = this.base.splice(this.base.length - addedTimes.length);
    this.added = new Map(added.map((member, at) => [this.nameOf(member), { member, time: addedTimes[at]! }]));
    this.encodedRemovals = removals;
  }

  /** Every removal, by the member's name. Reading this decodes those that are still encoded. */
  get removed(): Map<string, Dated> {
    for (const { identity, time } of this.encodedRemovals.decode()) {
      const member: Member = [identity, identity];
      this.decodedRemovals.set(this.nameOf(member), { member, time });
    }
    this.encodedRemovals = new Removals(identityType(this.type));
    return this.decodedRemovals;
  }

  /** Whether no single member has a timestamp of its own. */
  get isPlain(): boolean {
    return this.added.size + this.encodedRemovals.count + this.decodedRemovals.size === 0;
  }

  get stamp(): CollectionStamp {
    const addedTimes = this.inOrder(this.added).map(({ time }) => time);
    const later = this.inOrder(this.decodedRemovals).map(({ member: [identity], time }) => ({ identity, time }));
    return [this.time, this.region, this.base.length, addedTimes, this.encodedRemovals.followedBy(later)];
  }

  /** `set`, `delete` and `modify` each return whether anything changed. */
  set(datum: Datum, origin: Origin): boolean {
    if (!this.rule(this.claim(origin))) return false;
    const wasPlain = this.isPlain;
    this.forget(this.added, (time) => time <= origin.time);
    const { removed } = this;
    this.forget(removed, (time) => time < origin.time);
    this.base = membersOf(this.field.type, datum);
    if (!wasPlain) this.tidyBase();
    for (const [name, { time }] of this.added) this.rule({ isAccepted: false, reason: 'time', against: time }, name);
    for (const name of membersOf(this.field.type, datum).map((member) => this.nameOf(member))) {
      const removal = removed.get(name);
      if (removal)
        this.rule(
          contest(origin.time, removal.time, 'removal', () => false),
          name,
        );
    }
    this.datum = wasPlain || (this.isPlain && this.base.length === 0) ? datum : this.visible();
    return true;
  }

  delete(origin: Origin): boolean {
    const { time: timeBefore, isPlain: wasPlain } = this;
    const visibleBefore = this.base.length + this.added.size;
    const claim = this.claim(origin);
    if (!claim.isAccepted) return this.rule(claim);
    this.base = [];
    for (const members of [this.added, this.removed]) this.forget(members, (time) => time <= origin.time);
    for (const [name, { time }] of this.added) this.rule({ isAccepted: false, reason: 'time', against: time }, name);
    if (!wasPlain && this.added.size === visibleBefore) {
      if (this.type.kind === 'map') this.time = timeBefore;
      return visibleBefore === 0 && this.rule({ isAccepted: false, reason: 'nothing visible' });
    }
    this.datum = this.added.size === 0 ? this.field.default! : this.visible();
    return this.rule(claim);
  }

  modify(add: Datum, remove: readonly Datum[], { time }: Origin): boolean {
    if (time <= this.time) return this.rule(contest(time, this.time, 'whole field', () => false));
    const additions = new Map(membersOf(this.type, add).map((member) => [this.nameOf(member), member]));
    const removals = new Map(
      remove.map((identity): [string, Member] => [this.nameOf([identity, identity]), [identity, identity]]),
    );
    for (const name of removals.keys()) {
      if (!additions.delete(name) || this.type.kind === 'map') continue;
      removals.delete(name);
      this.rule({ isAccepted: false, reason: 'cancelled' }, name);
    }
    const named = [...additions.values(), ...removals.values()].map(([identity]) => identity);
    const removed = this.encodedRemovals.mayConcern(named, time) ? this.removed : this.decodedRemovals;
    const accepted = [
      ...Array.from(additions, ([name, member]) => this.move(name, { member, time }, removed, this.added)),
      ...Array.from(removals, ([name, member]) => this.move(name, { member, time }, this.added, removed)),
    ];
    if (!accepted.includes(true)) return false;
    this.tidyBase();
    this.datum = this.visible();
    return true;
  }

  nameOf(member: Member): string {
    return nameOfMember(this.type, member);
  }

  inOrder(members: Map<string, Dated>): Dated[] {
    const type = identityType(this.type);
    return [...members.values()].sort((a, b) => a.time - b.time || compareData(type, a.member[0], b.member[0]));
  }

  /** A write of the whole field takes it over unless it is older, or as old and from a lower region. */
  private claim({ time, region }: Origin): Ruling {
    const ruling = contest(time, this.time, 'region', () => region >= this.region);
    if (ruling.isAccepted) [this.time, this.region] = [time, region];
    return ruling;
  }

  private move(name: string, incoming: Dated, from: Map<string, Dated>, to: Map<string, Dated>): boolean {
    const [opposite, same] = [from.get(name), to.get(name)];
    const isRemoval = to !== this.added;
    const hasGreaterValue = (): boolean =>
      !isRemoval && this.type.kind === 'map' && compareData(this.type.values, incoming.member[1], same!.member[1]) > 0;
    const ruling = opposite
      ? contest(incoming.time, opposite.time, 'removal', () => isRemoval)
      : contest(incoming.time, same?.time ?? this.time, 'value', hasGreaterValue);
    if (ruling.isAccepted) {
      from.delete(name);
      to.set(name, incoming);
    }
    return this.rule(ruling, name);
  }

  /**
   * Keeps the last of each duplicate in the base, and no member that has a timestamp of its own. Encoded removals need
   * no check, because the write that made each one has already taken its member out of the base.
   */
  private tidyBase(): void {
    const kept = new Map<string, Member>();
    for (const member of this.base) {
      const name = this.nameOf(member);
      kept.delete(name);
      if (!this.added.has(name) && !this.decodedRemovals.has(name)) kept.set(name, member);
    }
    this.base = [...kept.values()];
  }

  private forget(members: Map<string, Dated>, isOverwritten: (time: number) => boolean): void {
    for (const [name, { time }] of members) if (isOverwritten(time)) members.delete(name);
  }

  private visible(): Datum {
    return collectionOf(this.field.type, [...this.base, ...this.inOrder(this.added).map(({ member }) => member)]);
  }

  private rule(ruling: Ruling, member?: string): boolean {
    this.rulings.push({ ...ruling, field: this.field.name, member });
    return ruling.isAccepted;
  }
}
