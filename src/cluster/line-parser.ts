// Turns lines of input into records.
import { utf8 } from '../wire/bytes';
import type { Span } from '../wire/span';
import type { OutgoingRecord } from './producer';

/** This is an object and not a function, because V8 would compile the send loop anew for each closure that it calls. */
export interface LineParser {
  /** Fills in `record` from one line, or returns false to skip the line. */
  parse(line: Span, record: OutgoingRecord): boolean;
}

export interface KeyRule {
  key?: string;
  keySeparator?: string;
}

/** Gives each line no key, a fixed key, or the text before its first separator. A line that lacks one is skipped. */
export class KeyedLines implements LineParser {
  /** One instance is kept alive, because V8 drops the compiled send loop when the last one is collected. */
  protected static readonly keptAlive = new KeyedLines({});
  private readonly fixedKey: Uint8Array | undefined;
  private readonly separator: Uint8Array | undefined;

  constructor(
    { key, keySeparator }: KeyRule,
    private readonly onSkip?: (line: Span) => void,
  ) {
    if (keySeparator !== undefined) this.separator = utf8(keySeparator);
    else if (key !== undefined) this.fixedKey = utf8(key);
  }

  parse(line: Span, record: OutgoingRecord): boolean {
    const { fixedKey, separator } = this;
    let valueAt = line.start;
    if (separator) {
      const at = line.find(separator);
      if (at < 0) {
        this.onSkip?.(line);
        return false;
      }
      record.key.point(line, line.start, at - line.start);
      valueAt = at + separator.length;
    } else if (fixedKey && record.key.bytes !== fixedKey) record.key.cover(fixedKey);
    record.value.point(line, valueAt, line.end - valueAt);
    return true;
  }
}
