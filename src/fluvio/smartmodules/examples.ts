import script from '../../../examples/smartmodules/mask_digits.js?raw';
import { bytesOfDataUrl } from '../../wire/base64';
import { utf8 } from '../../wire/bytes';

const FOLDER = '../../../examples/smartmodules/';
const binaries = import.meta.glob<string>('../../../examples/smartmodules/*.wasm', {
  query: '?url&inline',
  import: 'default',
  eager: true,
});

export const exampleModule = (name: string): Uint8Array =>
  name.endsWith('.js') ? utf8(script) : bytesOfDataUrl(binaries[FOLDER + name]!);
