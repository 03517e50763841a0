// All that is loaded of SmartModules until a command names one.
import { fromHost, type Task } from '../../sim/task';
import type { FluvioCluster } from '../cluster';
import type { SmartModuleOptions } from '../producer/settings';
import type { Pipeline } from './pipeline';

export function* pipelineFor(cluster: FluvioCluster, options: SmartModuleOptions): Task<Pipeline | undefined> {
  const { smartmodule, smartmodulePath, transforms, transformsLine } = options;
  if ((smartmodule ?? smartmodulePath ?? transforms ?? transformsLine[0]) === undefined) return undefined;
  const { Pipeline } = yield* fromHost(import('./pipeline'));
  return yield* Pipeline.of(cluster, options);
}
