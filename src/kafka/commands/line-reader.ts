// Follows LineMessageReader: a line is headers, key and value, each cut at its first separator.
import type { LineParser } from '../../cluster/line-parser';
import type { LineReader } from '../../shell/line-reader';
import type { Input } from '../../shell/streams';
import { CARRIAGE_RETURN } from '../../shell/text-input';
import { UserError } from '../../sim/user-error';
import { NEWLINE, utf8 } from '../../wire/bytes';
import { type Header, NO_HEADERS } from '../../wire/record';
import { Span } from '../../wire/span';
import { isTrue, type Properties } from '../config';
import { kafkaException } from '../errors';
import { javaPattern } from '../java-pattern';

const SEPARATORS = {
  'headers.delimiter': '\t',
  'headers.separator': ',',
  'headers.key.separator': ':',
  'key.separator': '\t',
};

const failure = (message: string): UserError => new UserError(kafkaException(message));

function checkDistinct(value: (name: string) => string | undefined): void {
  const [delimiter, separator, keySeparator] = Object.keys(SEPARATORS) as [string, string, string];
  const pairs = [
    [delimiter, separator],
    [delimiter, keySeparator],
    [separator, keySeparator],
    ...['key.separator', separator, delimiter, keySeparator].map((name) => ['null.marker', name]),
  ];
  const clash = pairs.find(([one, other]) => value(one!) === value(other!));
  if (clash) throw failure(`${clash[0]} and ${clash[1]} may not be equal`);
}

/** The usual separator cannot backtrack, so it can use JavaScript's own, faster engine. */
const PLAIN_TEXT = /^[^\\^$.*+?()[{|]+$/;

function splitterOf(source: string): (text: string) => string[] {
  if (PLAIN_TEXT.test(source)) {
    const native = new RegExp(source);
    return (text) => text.split(native);
  }
  const pattern = javaPattern(source);
  if (pattern) return (text) => pattern.split(text);
  throw new UserError(
    `java.util.regex.PatternSyntaxException: headers.separator is not a regular expression: ${source}`,
  );
}

/** Java's readLine also ends a line at a carriage return that stands alone. */
export function withJavaLineEnds(input: Input): Input {
  // A CRLF may come in two reads.
  let isAfterReturn = false;
  function withLineFeeds(chunk: Uint8Array): Uint8Array {
    const converted = new Uint8Array(chunk.length);
    let length = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at]!;
      if (byte !== NEWLINE || !isAfterReturn) converted[length++] = byte === CARRIAGE_RETURN ? NEWLINE : byte;
      isAfterReturn = byte === CARRIAGE_RETURN;
    }
    return converted.subarray(0, length);
  }
  return {
    kind: input.kind,
    *read() {
      const chunk = yield* input.read();
      return chunk && (isAfterReturn || chunk.includes(CARRIAGE_RETURN)) ? withLineFeeds(chunk) : chunk;
    },
  };
}

export function lineMessageReader(given: Properties, lines: LineReader): LineParser {
  const properties = new Map([...Object.entries(SEPARATORS), ...given]);
  const isOn = (name: string): boolean => isTrue(properties.get(name));
  checkDistinct((name) => properties.get(name));
  const ignoresErrors = isOn('ignore.error');
  const marker = properties.get('null.marker');
  const markerBytes = marker === undefined ? undefined : utf8(marker);
  const headerDelimiter = isOn('parse.headers') ? utf8(properties.get('headers.delimiter')!) : undefined;
  const keySeparator = isOn('parse.key') ? utf8(properties.get('key.separator')!) : undefined;
  const splitHeaders = splitterOf(properties.get('headers.separator')!);
  const nameSeparator = properties.get('headers.key.separator')!;
  const block = new Span();

  /** Points `part` at the text from `start` to the separator, and gives where the rest begins. */
  function cut(line: Span, start: number, separator: Uint8Array | undefined, part: Span, what: string): number {
    part.length = -1;
    if (!separator) return start;
    const at = separator.length === 0 ? start : line.find(separator, start);
    if (at < 0 && ignoresErrors) return start;
    if (at < 0) throw failure(`No ${what} found on line number ${lines.lineNumber}: '${line.toText()}'`);
    take(line, start, at, part);
    return at + separator.length;
  }

  function take(line: Span, start: number, end: number, part: Span): void {
    part.point(line, start, end - start);
    if (markerBytes && part.equals(markerBytes)) part.length = -1;
  }

  function headerOf(pair: string): Header {
    const at = pair.indexOf(nameSeparator);
    if (at < 0 && ignoresErrors) return [utf8(pair), null];
    if (at < 0) throw failure(`No header key separator found in pair '${pair}' on line number ${lines.lineNumber}`);
    const [name, value] = [pair.slice(0, at), pair.slice(at + nameSeparator.length)];
    if (name === marker)
      throw failure(`Header keys should not be equal to the null marker '${marker}' as they can't be null`);
    return [utf8(name), value === marker ? null : utf8(value)];
  }

  function headersOf(text: string): Header[] {
    const pairs = splitHeaders(text);
    // Java's split drops empty pieces at the end.
    while (text !== '' && pairs.at(-1) === '') pairs.pop();
    return pairs.map(headerOf);
  }

  return {
    parse(line, record) {
      const keyStart = cut(line, line.start, headerDelimiter, block, 'headers delimiter');
      take(line, cut(line, keyStart, keySeparator, record.key, 'key separator'), line.end, record.value);
      record.headers = block.isNull ? NO_HEADERS : headersOf(block.toText()!);
      return true;
    },
  };
}
