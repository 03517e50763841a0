import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkTranscripts } from '../engine/check';

const pages = [...readdirSync('.'), ...readdirSync('docs').map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);

test.each(pages)('the transcripts in %s are true', async (path) => {
  const { differences } = await checkTranscripts(readFileSync(path, 'utf8'));
  expect(differences.map(({ entry, actual }) => [entry.line, actual])).toEqual([]);
});
