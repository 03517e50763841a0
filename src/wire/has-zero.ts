import { markZeroBytes, type Span } from './span';

/** Tells whether there is a zero among the first `maxLength` bytes, which must be at least 8. */
export function hasZero(span: Span, maxLength: number): boolean {
  const { view, start } = span;
  const last = start + Math.min(span.length, maxLength) - 8;
  if (last < start) return span.findByte(0, start) >= 0;
  let marks = markZeroBytes(view.getInt32(last, true)) | markZeroBytes(view.getInt32(last + 4, true));
  for (let at = start; at < last; at += 8)
    marks |= markZeroBytes(view.getInt32(at, true)) | markZeroBytes(view.getInt32(at + 4, true));
  return marks !== 0;
}
