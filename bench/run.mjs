// Runs the benchmarks: npm run bench [-- SECTION...]
import { cpus } from 'node:os';
import { analyse } from './analyse.mjs';
import { bounds, pageBounds } from './bounds.mjs';
import { collections, costs, limits } from './costs.mjs';
import { codecs, consumes, memory, sends, shapes, transactions } from './engine.mjs';
import { features, pageFeatures } from './features.mjs';
import { figures } from './figures.mjs';
import { groups } from './groups.mjs';
import { longRuns } from './long-runs.mjs';
import { page, smoothness } from './page.mjs';
import { pageAnalyse } from './page-analyse.mjs';
import { profiles } from './profiles.mjs';
import { scaling } from './scaling.mjs';
import { served } from './served.mjs';

const SECTIONS = {
  sends,
  memory,
  codecs,
  consumes,
  bounds,
  profiles,
  groups,
  transactions,
  shapes,
  scaling,
  costs,
  collections,
  limits,
  features,
  page,
  pageBounds,
  smoothness,
  longRuns,
  pageFeatures,
  analyse,
  pageAnalyse,
  figures,
  served,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`There is no section '${unknown}'. There are: ${Object.keys(SECTIONS).join(', ')}.`);
  process.exit(2);
}
console.log(`Node ${process.versions.node}, ${process.arch}, ${cpus().length} cores`);
for (const name of asked.length > 0 ? asked : Object.keys(SECTIONS)) {
  console.log(`\n${name}`);
  const startedAt = performance.now();
  await SECTIONS[name]();
  console.log(`${name} took ${Math.round((performance.now() - startedAt) / 1000)} s`);
}
