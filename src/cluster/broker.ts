export class Broker {
  isUp = true;
  /** Its links to other brokers are cut. Clients and the controller still reach it. */
  isCut = false;
  /** Added to each message between it and another broker. */
  delayMs = 0;
  /** Grows at each stop, so that nothing sent in one life arrives in the next. */
  life = 0;

  constructor(
    readonly id: number,
    /** Such as `broker 2` or `SPU 0`. */
    readonly name: string,
  ) {}

  reaches(other: Broker): boolean {
    return this.isUp && other.isUp && !this.isCut && !other.isCut;
  }
}
