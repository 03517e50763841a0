import type { System } from '../cluster/system';
import type { SystemName } from '../cluster/system-names';
import type { Attachment } from './panel/draft';
import type { Bookmark, Simulation } from './simulation';
import type { Palette } from './views/palette';

/** What a query may look at. It must change nothing in the simulation. */
export interface QueryContext {
  simulation: Simulation;
  bookmark: Bookmark;
  palette: Palette;
  /** The file in the producer panel. */
  attachment: Attachment | undefined;
  system(name: SystemName): Promise<System>;
  /** Long work calls this now and then. It lets clicks through, and rejects once the same query is asked again. */
  giveWay(): Promise<void>;
}

/** The default export of each file in `queries/`, which the page asks for by the file's name. */
export type Query<Question = never, Answer = unknown> = (
  context: QueryContext,
  question: Question,
) => Answer | Promise<Answer>;

const QUERIES = import.meta.glob<Query>(['./queries/*.ts', '!**/*.test.ts'], { import: 'default' });

export const loadQuery = (name: string): Promise<Query> => QUERIES[`./queries/${name}.ts`]!();
