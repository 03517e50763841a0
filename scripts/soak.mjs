// npm run soak [-- SEEDS [FIRST_SEED]]
import { spawnSync } from 'node:child_process';

const [SOAK_SEEDS = '10000', SOAK_FROM = '0'] = process.argv.slice(2);
if (!/^\d+$/.test(SOAK_SEEDS + SOAK_FROM)) {
  console.error('Usage: npm run soak -- [SEEDS [FIRST_SEED]]');
  process.exit(2);
}
const vitest = ['node_modules/vitest/vitest.mjs', 'run', 'src/testing/soak.test.ts', '-t', 'seeds of faults'];
process.exitCode = spawnSync(process.execPath, vitest, {
  stdio: 'inherit',
  env: { ...process.env, SOAK_SEEDS, SOAK_FROM },
}).status;
