// Node 20 cannot run TypeScript, so Vite loads it.
import { createServer } from 'vite';

const vite = await createServer({
  server: { middlewareMode: true, ws: false, watch: null },
  cacheDir: 'conformance/.cache/vite',
  optimizeDeps: { noDiscovery: true },
});
try {
  const { recordAll } = await vite.ssrLoadModule('/conformance/record.ts');
  await recordAll(process.argv.slice(2));
} finally {
  await vite.close();
}
