import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from './playground';

const BUDGET_BYTES = 138_000;

test.use({ serviceWorkers: 'block' });

test('the code that the first Send needs, worker included, is within its budget', async ({ lab, page }) => {
  const paths = new Set();
  page.context().on('request', (request) => paths.add(new URL(request.url()).pathname));
  // With its timers stopped, the page fetches nothing that can wait.
  await page.addInitScript(() => {
    window.setTimeout = () => 0;
  });
  await page.goto('./');
  await expect(lab.sendButton).toBeEnabled();
  const beforeSend = [...paths];
  // Whatever is asked for from now on never comes, so Send must work without it.
  await page.context().route('**', () => {});
  await lab.send();
  await lab.expectLedger({ acked: 10 });
  const code = beforeSend.filter((path) => /\.(js|wasm)$/.test(path));
  const bytes = code.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/site${path}`), { level: 9 }).length, 0);
  console.log(`${bytes} bytes gzip in`, code);
  expect(code.some((path) => /\/first-/.test(path))).toBe(true);
  expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
});
