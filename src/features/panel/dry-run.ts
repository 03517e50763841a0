// Lets a preview act as `lab produce` would, without running anything in the simulation.

import { KeyedLines, type LineParser } from '../../cluster/line-parser';
import type { ProducerPlan, System } from '../../cluster/system';
import type { AttachedFile } from '../../engine/attached-file';
import { APPLICATION_OPTIONS } from '../../engine/lab/application-options';
import type { Simulation } from '../../engine/simulation';
import { MANIFESTS } from '../../engine/systems';
import { CLAP_SYNTAX, parseArguments } from '../../shell/arguments';
import { commandLine, quote } from '../../shell/quote';
import { fromHost, runApart, type Task } from '../../sim/task';
import { utf8 } from '../../wire/bytes';
import { type Draft, keyRuleOf, TYPED_RECORDS_FILE, usedFiles } from './draft';

export const optionsOf = (args: readonly string[], system: System) =>
  parseArguments(args, { options: { ...APPLICATION_OPTIONS, ...system.producerOptions } }, CLAP_SYNTAX).options;

/**
 * Runs a task as if the draft's own files were stored. The simulation, which runs between its waits, never sees them.
 * The task may wait only for the host.
 */
export function runWithDraftFiles<T>(task: Task<T>, draft: Draft, { machine: { files } }: Simulation): Promise<T> {
  const drafts = new Map(usedFiles(draft).map(([name, text]) => [name, utf8(text)]));
  function resume(): ReturnType<Task<T>['next']> {
    files.drafts = drafts;
    try {
      return task.next();
    } finally {
      files.drafts = undefined;
    }
  }
  function* withDrafts(): Task<T> {
    for (let step = resume(); ; step = resume()) {
      if (step.done) return step.value;
      yield step.value;
    }
  }
  return runApart(withDrafts());
}

/** A real tool or a generated program is one producer that sends lines as they come. */
export const workloadDifferences = ({ fields, rate, fleet }: Draft): string[] =>
  (fields ?? rate ?? fleet)
    ? ['This sends whole lines at once from one producer, without the choices made in Analyse.']
    : [];

export function* parserFor(draft: Draft): Task<LineParser> {
  return draft.shape === 'json'
    ? (yield* fromHost(import('../../engine/lab/json-lines'))).jsonLineParser(
        yield* fromHost(MANIFESTS[draft.system].load()),
      )
    : new KeyedLines(keyRuleOf(draft));
}

/** Writes the real tool's command for the same job, and lists how that would behave differently. */
export function realCommandLines(
  plan: ProducerPlan,
  draft: Draft,
  attachment: AttachedFile | undefined,
): { lines: string[]; differences: string[] } {
  const input = { ...keyRuleOf(draft), raw: draft.shape === 'raw', file: attachment?.name ?? TYPED_RECORDS_FILE };
  const { groups, stdin, differences } = plan.realCommand(input);
  const lines = [...groups.map(commandLine), ...(stdin ? [`< ${quote(stdin)}`] : [])];
  return { lines, differences: [...differences, ...workloadDifferences(draft)] };
}
