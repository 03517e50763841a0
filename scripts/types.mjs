// Writes the engine's declarations to dist/types, with the file extensions that Node's module resolution needs.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const FOLDER = 'dist/types';

rmSync(FOLDER, { recursive: true, force: true });
execSync('tsc --project scripts/tsconfig.types.json', { stdio: 'inherit' });

for (const name of readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
  const path = join(FOLDER, name);
  const withExtension = (target) => `${target}${existsSync(join(dirname(path), `${target}.d.ts`)) ? '' : '/index'}.js`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/(?<=(?:from |import\()['"])\.[^'"]*/g, withExtension));
}
