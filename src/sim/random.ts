import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { JumpableRandomGenerator } from 'pure-rand/types/JumpableRandomGenerator';

/** One component's random stream. Its name keeps it apart from the others, so a change to one moves no other. */
export class Random {
  private readonly generator: JumpableRandomGenerator;

  constructor(seed: number, name: string) {
    let mixed = seed;
    for (const character of name) mixed = Math.imul(mixed ^ character.codePointAt(0)!, 0x01000193);
    this.generator = xoroshiro128plus(mixed);
    // Nearby seeds begin with nearby draws.
    this.generator.jump();
  }

  below(bound: number): number {
    return uniformInt(this.generator, 0, bound - 1);
  }

  fraction(): number {
    return uniformFloat64(this.generator);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]!);
  }

  bytes(length: number): Uint8Array {
    return Uint8Array.from({ length }, () => this.below(256));
  }
}
