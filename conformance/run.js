// Node 20 cannot run TypeScript, so Vite bundles it first.
import { build } from 'vite';

const rolldownOptions = { input: 'conformance/record.ts' };
await build({ logLevel: 'warn', build: { ssr: true, outDir: 'conformance/.cache/build', rolldownOptions } });
const { recordAll } = await import('./.cache/build/record.js');
await recordAll(process.argv.slice(2));
