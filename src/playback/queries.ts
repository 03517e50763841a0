// Every question that a page can ask, by name. Each file is loaded when its question is first asked.

export const QUERIES = {
  preview: async () => ({ default: (await import('../features/panel/preview')).previewOf }),
  'batch-bytes': () => import('../features/explain/queries/batch-bytes'),
  code: () => import('../features/codegen/queries/code'),
  complete: () => import('../engine/queries/complete'),
  'export-fields': () => import('../features/analyse/queries/export-fields'),
  'script-progress': () => import('../features/sharing/queries/script-progress'),
  file: () => import('../engine/queries/file'),
  'file-names': () => import('../engine/queries/file-names'),
  findings: () => import('../features/explain/queries/findings'),
  generate: () => import('../features/panel/queries/generate'),
  'handout-step': () => import('../features/lessons/queries/lesson-step'),
  keys: () => import('../features/analyse/queries/keys'),
  'keys-csv': () => import('../features/analyse/queries/keys-csv'),
  'lesson-check': () => import('../features/lessons/queries/lesson-check'),
  'lesson-goals': () => import('../features/lessons/queries/lesson-goals'),
  'lesson-step': () => import('../features/lessons/queries/lesson-step'),
  link: () => import('../features/sharing/queries/link'),
  'member-code': () => import('../features/codegen/queries/member-code'),
  'module-preview': () => import('../features/panel/queries/module-preview'),
  opening: () => import('../features/analyse/queries/opening'),
  pack: () => import('../features/sharing/queries/pack'),
  paste: () => import('../features/transcripts/queries/paste'),
  rates: () => import('../features/explain/queries/rates'),
  'real-script': () => import('../features/export/queries/real-script'),
  record: () => import('../features/explain/queries/record'),
  reshape: () => import('../features/panel/queries/reshape'),
  serialized: () => import('../features/panel/queries/serialized'),
  'topic-config': () => import('../features/panel/queries/topic-config'),
  trial: () => import('../features/analyse/queries/trial'),
  unpack: () => import('../features/sharing/queries/unpack'),
  venice: () => import('../features/panel/queries/venice'),
  'venice-schemas': () => import('../features/panel/queries/venice-schemas'),
  workload: () => import('../features/analyse/queries/workload'),
};

export type QueryName = keyof typeof QUERIES;

/** These describe the moment on screen, so they wait for a replay to reach it. Earlier moments would flash by otherwise. */
export const ABOUT_THE_MOMENT: readonly QueryName[] = [
  'batch-bytes',
  'code',
  'findings',
  'keys',
  'member-code',
  'module-preview',
  'rates',
  'record',
  'serialized',
  'topic-config',
  'venice',
  'venice-schemas',
];

/** The user asks for each of these once and waits, so a second one must not drop the first. */
export const ALWAYS_ANSWERED: readonly QueryName[] = ['handout-step', 'keys-csv', 'pack', 'real-script', 'unpack'];

type QueryNamed<Name extends QueryName> = Awaited<ReturnType<(typeof QUERIES)[Name]>>['default'];

export type Question<Name extends QueryName> = Parameters<QueryNamed<Name>>[1];

export type Answer<Name extends QueryName> = Awaited<ReturnType<QueryNamed<Name>>>;
