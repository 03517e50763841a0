import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import react from '@vitejs/plugin-react';
import { normalizePath } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { defineConfig, mergeConfig, type Plugin, type ViteUserConfig } from 'vitest/config';

const snappyFolder = join(dirname(createRequire(import.meta.url).resolve('snappy-wasm')), '..');

/**
 * The oldest browsers that the page supports. Chrome and Safari are the first with `light-dark()`, which must not be
 * rewritten, or it would not follow the terminal's own dark scheme. Firefox is the first with both `zoom` and
 * alternative text in `content`.
 */
const BROWSERS = ['chrome123', 'firefox128', 'safari17.5'];

const PAGE = { outDir: 'dist/site', target: BROWSERS, modulePreload: false };

/** These builds add one file to the site. */
const ADDITION = { ...PAGE, emptyOutDir: false, copyPublicDir: false };

/** What the worker needs for the first Send. It compresses far better as one file than as twenty. */
const FIRST_SEND =
  /src\/(playback\/connection|engine\/lab\/produce|fluvio\/(system|commands\/(index|topic-create)))\.ts$/;

/** The sandbox hands QuickJS its own copy of this binary, so the package's address of it would ship it twice. */
const withoutSecondEngine: Plugin = {
  name: 'without-second-engine',
  enforce: 'pre',
  transform: {
    filter: { id: /emscripten-module/ },
    handler: (code) => code.replace('new URL("emscripten-module.wasm",import.meta.url)', '{}'),
  },
};

const SCHEMA_VALIDATOR = '@cfworker/json-schema';
const schemaPattern = JSON.stringify(join(import.meta.dirname, 'src/kafka/serializers/schema-pattern.ts'));

/** The validator has no option for another regular-expression engine, so its one module that needs ours imports it. */
const withSafeSchemaPatterns: Plugin = {
  name: 'with-safe-schema-patterns',
  enforce: 'pre',
  transform: {
    filter: { id: /@cfworker\/json-schema\/dist\/esm\/validate\.js/ },
    handler: (code) => `import { SchemaPattern as RegExp } from ${schemaPattern};${code}`,
  },
};

const ICON = join(import.meta.dirname, 'src/ui/header/logo.svg');

/** Writes the tags that every page of the site starts with, in place of the comment that marks them. */
const withSharedHead: Plugin = {
  name: 'with-shared-head',
  enforce: 'pre',
  transformIndexHtml: {
    order: 'pre',
    handler: (html, { filename }) =>
      html.replace(
        '<!-- shared head -->',
        `<meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="light dark" />
    <link rel="icon" href="./${normalizePath(relative(dirname(filename), ICON))}" />`,
      ),
  },
};

const enginePlugins = (): Plugin[] => [withoutSecondEngine, withSafeSchemaPatterns];

/** The first load spells out the name of every file that is loaded later, so those names are only short hashes. */
const chunkFileNames = ({ name }: { name: string }): string => `assets/${name === 'first' ? 'first-' : ''}[hash:7].js`;
const assetFileNames = 'assets/[hash:7][extname]';
const hashCharacters = 'base36';

const site = (): ViteUserConfig => ({
  plugins: [
    VitePWA({
      // src/ui/keep/offline.ts registers it.
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ['index.html', 'before-start.js', 'assets/*'],
        ignoreURLParametersMatching: [/./],
        navigateFallback: null,
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ],
  worker: {
    format: 'es',
    plugins: enginePlugins,
    rolldownOptions: {
      checks: { ineffectiveDynamicImport: false },
      // Vite would leave the bundler's annotations in a worker.
      output: {
        minify: true,
        comments: { annotation: false },
        chunkFileNames,
        hashCharacters,
        codeSplitting: { groups: [{ name: 'first', test: FIRST_SEND }] },
      },
    },
  },
  build: { ...PAGE, rolldownOptions: { output: { chunkFileNames, assetFileNames, hashCharacters } } },
});

/** Vite inlines neither the icon nor the advice for a page opened from a disk, and the single file can do without. */
const withoutIcon: Plugin = {
  name: 'without-icon',
  transformIndexHtml: {
    order: 'pre',
    handler: (html) => html.replace(/<link rel="icon".*?>|<script src=".*?<\/script>/g, ''),
  },
};

/** A page from `file:` or in a strict sandbox can fetch nothing, not even its worker. */
const singleFile = (): ViteUserConfig => ({
  plugins: [withoutIcon, viteSingleFile({ outputFileName: 'partition-lab.html' })],
  resolve: { alias: [{ find: /\?worker$/, replacement: '?worker&inline' }] },
  worker: { format: 'iife', plugins: enginePlugins },
  build: ADDITION,
});

const embed = (): ViteUserConfig => ({
  build: {
    ...ADDITION,
    lib: { entry: 'src/embed/main.ts', name: 'PartitionLab', formats: ['iife'], fileName: () => 'embed.js' },
  },
});

/** Preact draws the same pieces as React at a tenth of the size, which matters in someone else's page. */
const WITH_PREACT = {
  alias: [
    { find: /^react$/, replacement: 'preact/compat' },
    { find: 'react/jsx-runtime', replacement: 'preact/jsx-runtime' },
    { find: 'react-dom/client', replacement: 'preact/compat/client' },
  ],
};

/** The code that draws figures. embed.js loads it for a page's first figure. */
const figure = (): ViteUserConfig => ({
  resolve: WITH_PREACT,
  build: {
    ...ADDITION,
    lib: { entry: 'src/embed/figure.tsx', name: 'PartitionLabFigure', formats: ['iife'], fileName: () => 'figure.js' },
  },
});

const FIGURE_SITE = join(import.meta.dirname, 'src/ui/figures/site');
const FIGURE_PAGES = ['figure-engine', 'figure', 'figures', 'how-partitioning-works'];

/** Each entry is what nearly every figure of its kind needs. That compresses better as one file, and takes one round trip. */
const FIGURE_NEEDS = {
  worker: /src\/features\/figures\/recordings\.ts$/,
  engine: /src\/(features\/figures\/shoot|engine\/lab\/(index|produce|paced-lines)|shell\/builtins\/index)\.ts$/,
  kafka: /src\/(kafka\/(producing|commands\/topics|extensions\/key-hashers)|engine\/lab\/transacting)\.ts$/,
  fluvio: /src\/fluvio\/(system|commands\/(index|topic-create)|extensions\/key-hashers)\.ts$/,
  'other-clients': /src\/kafka\/client\/producer\/(other-clients|go-producer)\.ts$/,
  patterns: /src\/kafka\/java-pattern\.ts$/,
};

/** A module that both systems import goes with the engine, and a shared tool's stays apart, so that no figure loads another system. */
function figureChunkOf(
  id: string,
  graph: { getModuleInfo(id: string): { importers: readonly string[] } | null },
): string | null {
  const users = new Set([id]);
  for (const user of users) for (const importer of graph.getModuleInfo(user)?.importers ?? []) users.add(importer);
  const [first, second] = Object.entries(FIGURE_NEEDS).flatMap(([name, roots]) =>
    [...users].some((user) => roots.test(user)) ? name : [],
  );
  if (first === 'kafka' && second === 'fluvio') return 'engine';
  const isShared = (user: string): boolean => /src\/(engine|features|shell|cluster)\//.test(user);
  const isAlsoForTools = first === 'fluvio' && isShared(id) && graph.getModuleInfo(id)?.importers.some(isShared);
  return isAlsoForTools ? null : (first ?? null);
}

/** The figures' engine and pages. Their files stay out of `assets`, all of which the full page keeps for offline use. */
const figurePages = (): ViteUserConfig => ({
  root: FIGURE_SITE,
  resolve: WITH_PREACT,
  worker: {
    format: 'es',
    plugins: enginePlugins,
    rolldownOptions: {
      checks: { ineffectiveDynamicImport: false },
      output: {
        minify: true,
        comments: { annotation: false },
        codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: figureChunkOf }] },
      },
    },
  },
  build: {
    ...ADDITION,
    outDir: join(import.meta.dirname, PAGE.outDir),
    assetsDir: 'films',
    rolldownOptions: { input: FIGURE_PAGES.map((name) => join(FIGURE_SITE, `${name}.html`)) },
  },
});

/** The engine for browser bundlers. Node's build asks for Node's own modules. */
const library = (): ViteUserConfig => ({
  build: {
    outDir: 'dist/browser',
    copyPublicDir: false,
    lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' },
  },
});

const node = (): ViteUserConfig => ({
  ssr: { noExternal: true },
  build: {
    outDir: 'dist/node',
    // A still figure carries its style sheets.
    cssTarget: BROWSERS,
    copyPublicDir: false,
    rolldownOptions: {
      input: {
        cli: 'src/cli/main.ts',
        index: 'src/node.ts',
        'kafka-server': 'src/kafka-server.ts',
        films: 'src/cli/films.ts',
      },
      // V8 folds a `const` into compiled code, and must read a `var` each time.
      output: { chunkFileNames: '[name]-[hash].js', topLevelVar: false },
    },
  },
});

const BY_MODE: Record<string, () => ViteUserConfig> = {
  'single-file': singleFile,
  embed,
  figure,
  'figure-pages': figurePages,
  library,
};

const PROGRAMS = 'conformance/generated-programs.test.ts';

export default defineConfig(({ isSsrBuild, mode }) =>
  mergeConfig(
    {
      base: './',
      plugins: [react(), withSharedHead, ...enginePlugins()],
      // A package that is bundled ahead of time, or that Node loads itself, would miss the plugins.
      optimizeDeps: { exclude: [SCHEMA_VALIDATOR] },
      // The package leaves its own binary out of its exports.
      resolve: { alias: [{ find: /^snappy-wasm(?=\/es\/)/, replacement: snappyFolder }] },
      test: {
        server: { deps: { inline: [SCHEMA_VALIDATOR] } },
        // The real servers and compilers run last, since they would take the processor from the other tests.
        projects: [
          {
            extends: true,
            test: {
              name: 'simulator',
              include: ['{src,conformance}/**/*.test.ts'],
              exclude: [PROGRAMS, '**/.cache/**'],
            },
          },
          { extends: true, test: { name: 'programs', include: [PROGRAMS], sequence: { groupOrder: 1 } } },
        ],
        testTimeout: 60_000,
      },
    },
    (isSsrBuild ? node : (BY_MODE[mode] ?? site))(),
  ),
);
