// Makes the steps for the Keep sending switch: `lab repeat`, piped into a producer that has the panel's settings.

import { rolesByJob } from '../../cluster/job-roles';
import type { System } from '../../cluster/system';
import { producersByJob } from '../../engine/applications';
import type { ControlJob } from '../../engine/control-job';
import type { Action, Attachment } from '../../engine/scenario';
import type { Simulation } from '../../engine/simulation';
import { type Draft, produceCommandOf } from './draft';
import { recordsFileOf, storing } from './panel-files';
import { fileChanges } from './send';

function isStreamTo({ system, topic }: Draft, { job, steady }: ControlJob): boolean {
  const role = rolesByJob.get(job);
  return steady?.perSecond !== undefined && role?.kind === 'producer' && role.system === system && role.topic === topic;
}

/** Records a second. `same` keeps the rate of the stream that is running, and starts none. */
export type SteadyRate = number | 'same' | 'off';

/** Makes the stream to the draft's topic match the draft. There are no steps if it does already. */
export function keepSendingActions(
  draft: Draft,
  attachment: Attachment | undefined,
  rate: SteadyRate,
  system: System,
  simulation: Simulation,
): Action[] {
  const streams = [...simulation.jobs].filter(([, job]) => isStreamTo(draft, job));
  const endings = streams.map(([job]): Action => ({ kind: 'end', job }));
  const perSecond = rate === 'same' ? streams[0]?.[1].steady?.perSecond : rate;
  if (perSecond === undefined || perSecond === 'off') return endings;
  const file = recordsFileOf(draft, attachment);
  const changes = [...fileChanges(draft, simulation), ...storing(file, simulation)];
  // The switch has a rate of its own.
  const untimed = draft.fields && { ...draft.fields, timeField: undefined, noTimes: true };
  const argv = produceCommandOf({ ...draft, rate: undefined, fields: untimed }, system);
  const from = ['lab', 'repeat', '--rate', String(perSecond), file.name.replace(/^-/, './-')];
  // A stream whose topic was deleted must start again, because a Fluvio producer never finds a new topic of that name.
  const isCurrent = ([, { command, job }]: [string, ControlJob]): boolean =>
    !producersByJob.get(job)?.hasOutlivedTopic &&
    JSON.stringify([command.argv, command.from]) === JSON.stringify([argv, from]);
  if (changes.length === 0 && streams.some(isCurrent)) return [];
  return [...endings, ...changes, { kind: 'run', argv, job: `p${simulation.scenario.steps.length}`, from }];
}
