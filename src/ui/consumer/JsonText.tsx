/** Shows JSON with its names set apart. It is never parsed, so large numbers stay exact. */
export function JsonText({ text }: { text: string }) {
  return text.split(/("(?:[^"\\]|\\.)*"\s*:?)/).map((piece, index) => (
    <span key={index} className={index % 2 === 0 ? undefined : piece.endsWith(':') ? 'json-name' : 'json-string'}>
      {piece}
    </span>
  ));
}
