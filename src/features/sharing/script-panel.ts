// Finds the records and settings that a script last sent, so that the producer panel can carry on where a figure ends.
import type { Settings } from '../../cluster/extensions/compare';
import type { Field } from '../../cluster/system';
import { EXTENSIONS } from '../../engine/extensions';
import type { QueryContext } from '../../engine/query';
import type { Scenario } from '../../engine/scenario';
import { DryRun } from '../lessons/dry-run';
import { LessonError } from '../lessons/lesson';
import type { WholeWork } from './schema';
import { linesOfLastSend } from './script-records';

/** The panel holds only what was changed. Another client has other defaults, so all that it was given is kept. */
function changesAmong(settings: Settings, fields: readonly Field[]): Settings {
  const given = fields.filter(({ name }) => name in settings);
  const isChanged = ({ name, initial }: Field): boolean => settings[name] !== initial;
  const kept = given.some((field) => field.setsDefaults && isChanged(field)) ? given : given.filter(isChanged);
  return Object.fromEntries(
    kept.map(({ name, choices }) => {
      const value = settings[name]!;
      // A producer names a class with its package, and the field's choice does not.
      return [name, choices?.find((choice) => value.endsWith(`.${choice}`)) ?? value];
    }),
  );
}

/**
 * Plays the scenario out of sight, because its commands may take their settings from variables and files. `leftOut`
 * names the settings that the panel has no field for.
 */
export async function scriptPanelOf(
  { seed, steps }: Scenario,
  context: QueryContext,
): Promise<Pick<WholeWork, 'records' | 'settings'> & { leftOut: string[] }> {
  const run = new DryRun({ seed, steps: [...steps] }, 0, context.letHostRun);
  try {
    await run.play([]);
  } catch (error) {
    // A script that is too long to play ahead still opens, with the settings that it had reached.
    if (!(error instanceof LessonError)) throw error;
  }
  const [newest] = [...run.simulation.machine.world.clusters.values()]
    .flatMap(({ userTopics }) => userTopics)
    .flatMap(({ partitions }) => partitions.flatMap(({ batches }) => batches.slice(-1)))
    .sort((a, b) => b.id - a.id);
  if (!newest) return { leftOut: [] };
  const { cluster } = newest.producer;
  const [system, rules] = await Promise.all([context.system(cluster.system), EXTENSIONS[cluster.system].compare?.()]);
  if (!rules) {
    const text = system.fittingSamples?.(cluster.world);
    return { records: text ? { [cluster.system]: { text } } : undefined, leftOut: [] };
  }
  const settings = { ...rules.settingsOf(newest.producer) };
  // The panel is another application. With the script's own id, a Send would fence the script's producer.
  if (settings['transactional.id']) settings['transactional.id'] += '-2';
  const fields = system.fields(cluster);
  const lines = linesOfLastSend(newest);
  return {
    records: lines && { [cluster.system]: lines },
    settings: { [cluster.system]: changesAmong(settings, fields) },
    leftOut: Object.keys(settings).filter((name) => !fields.some((field) => field.name === name)),
  };
}
