import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

const snappyFolder = join(dirname(createRequire(import.meta.url).resolve('snappy-wasm')), '..');

/** The first with `light-dark()`. A rewritten one would not follow the terminal's own dark scheme. */
const BROWSERS = ['chrome123', 'firefox120', 'safari17.5'];

export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react()],
  // The package leaves its own binary out of its exports.
  resolve: { alias: [{ find: /^snappy-wasm(?=\/es\/)/, replacement: snappyFolder }] },
  worker: { format: 'es' },
  ssr: isSsrBuild ? { noExternal: true } : {},
  build: isSsrBuild
    ? {
        outDir: 'dist/node',
        copyPublicDir: false,
        rolldownOptions: {
          input: { cli: 'src/cli/main.ts', index: 'src/engine/index.ts' },
          output: { chunkFileNames: '[name]-[hash].js' },
        },
      }
    : { outDir: 'dist/site', cssTarget: BROWSERS, modulePreload: { polyfill: false } },
  test: { include: ['src/**/*.test.ts', 'conformance/**/*.test.ts'], testTimeout: 60_000 },
}));
