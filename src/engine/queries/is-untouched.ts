import type { SystemName } from '../../cluster/system-names';
import type { QueryContext } from '../query';

/** Whether a system has no topic, and none on the way. */
export default function isUntouched({ simulation }: QueryContext, system: SystemName): boolean {
  const isStarting = [...simulation.jobs.values()].some(
    ({ isRunning, command }) => isRunning && command.argv[0]!.startsWith(system),
  );
  return !isStarting && !simulation.machine.world.clusters.get(system)?.topics.size;
}
