import { revealed } from '../../engine/keys/look-alikes';

const CHARACTERS_SHOWN = 200;

/** A key with its spaces and invisible characters shown. */
export function RevealedKey({ text }: { text: string }) {
  const shown = revealed(text.slice(0, CHARACTERS_SHOWN)) + (text.length > CHARACTERS_SHOWN ? '…' : '');
  return <bdi className="mono">{text === '' ? <i>empty</i> : shown}</bdi>;
}
