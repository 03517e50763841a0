// `node examples/smartmodules/compile.mjs` rebuilds the example modules. A test checks that they are up to date.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';

const folder = fileURLToPath(new URL('.', import.meta.url));

export const EXAMPLES = readdirSync(folder).flatMap((name) => /^(fluvio_\w+)\.ts$/.exec(name)?.[1] ?? []);

/** `source` may import `./sdk`. */
export async function compileAssemblyScript(source, flags = []) {
  let binary;
  const { error, stderr } = await asc.main(
    ['main.ts', '--outFile', 'main.wasm', '-O3', '--runtime', 'stub', '--use', 'abort=', ...flags],
    {
      readFile: (name) =>
        name === 'main.ts' ? source : /^(sdk|env)\.ts$/.test(name) ? readFileSync(folder + name, 'utf8') : null,
      writeFile(_name, bytes) {
        binary = bytes;
      },
    },
  );
  if (error) throw new Error(stderr.toString());
  return binary;
}

export const compileExample = (name) => compileAssemblyScript(readFileSync(`${folder}${name}.ts`, 'utf8'));

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const name of EXAMPLES) writeFileSync(`${folder}${name}.wasm`, await compileExample(name));
