import { useEffect, useState } from 'react';
import {
  type Axes,
  everyVariation,
  repeatsBaseline,
  splitValues,
  type TrialResult,
  tooManyRuns,
  VARIABLE_NAMES,
  type Variation,
} from '../../features/analyse/compare/variations';
import { rateOf } from '../../features/analyse/keys/report';
import type { Comparison } from '../../features/analyse/report/setting-findings';
import { type Draft, flagsOf } from '../../features/panel/draft';
import { UserError } from '../../sim/user-error';
import { lateCopies } from '../keep/late-copies';
import { ask } from '../lab';
import type { Choices } from './choices';
import type { Workload } from './use-workload';

/** Typing starts no run until it pauses for this long. */
const SETTLE_MS = 200;

interface Runs {
  asked: string;
  /** The first changes nothing. */
  rows: { variation: Variation; result: TrialResult }[];
  /** Why some mixes of values could not run, each reason once. */
  refusals: string[];
  finished: number;
  commands: string[][];
  arrivals?: Comparison['arrivals'];
}

/** The axes, or what is wrong with them. */
function axesOf({ axes }: Choices): Axes | string {
  try {
    const known = axes.flatMap(({ name, values }) =>
      VARIABLE_NAMES.filter((variable) => variable === name).map(
        (variable) => [variable, splitValues(values)] as const,
      ),
    );
    const filled = known.filter(([, values]) => values.length > 0);
    return filled.length === 0 ? 'Give some values to try.' : (tooManyRuns(filled) ?? filled);
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

function flagsFor(axes: Axes, choices: Choices): string[] {
  const { latencyLimitMs, costs, retentionDays, consumerGroups, diskPrice, networkPrice } = choices;
  return flagsOf({
    vary: axes.map(([name, values]) => `${name}=${values.join(',')}`),
    maxLatency: latencyLimitMs && `${Math.ceil(latencyLimitMs)}ms`,
    ...(choices.given.costs && {
      bandwidth: costs.megabytesPerSecond,
      requestMs: costs.requestMs,
      codecNs: Object.entries(costs.nanosPerByte).map((pair) => pair.join('=')),
    }),
    ...{ retentionDays, consumerGroups, diskPrice, networkPrice },
  });
}

/** Runs every mix of the chosen values, one after another. Nothing runs until `isReady`. */
export function useRuns(draft: Draft, choices: Choices, { revision, answer }: Workload, isReady: boolean) {
  const { partitions, replicas, recordLimit: limit, costs } = choices;
  const parsed = axesOf(choices);
  const axes = typeof parsed === 'string' ? [] : parsed;
  const variations = axes.length > 0 ? [{}, ...everyVariation(axes)] : [];
  const asked = JSON.stringify([revision, partitions, replicas, limit, costs, axes]);
  const [latest, setLatest] = useState<Runs>();
  const [stopped, setStopped] = useState<string>();
  const runs: Runs = latest?.asked === asked ? latest : { asked, rows: [], refusals: [], finished: 0, commands: [] };
  const isDone = runs.finished === variations.length;
  const isStopped = stopped === asked;

  // biome-ignore lint/correctness/useExhaustiveDependencies: `asked` stands for the question, and each run starts the next
  useEffect(() => {
    if (!isReady || isDone || isStopped) return;
    let isWanted = true;
    async function runNext(): Promise<void> {
      // The worker also makes the copy of a large file, which must not wait behind the runs.
      for (const { done } of lateCopies.values()) await done;
      if (!isWanted) return;
      const variation = variations[runs.finished]!;
      const given = await ask('trial', { draft, partitions, replicas, limit, costs, variation });
      if (!isWanted || !given) return;
      if (given.error === undefined) {
        const { result, commands, arrivals } = given;
        const isAsItIs = repeatsBaseline(result, runs.rows[0]?.result);
        return setLatest({
          ...runs,
          rows: isAsItIs ? runs.rows : [...runs.rows, { variation, result }],
          commands,
          arrivals,
          finished: runs.finished + 1,
        });
      }
      // Without the run that changes nothing, there is nothing to compare with.
      const finished = runs.finished === 0 ? variations.length : runs.finished + 1;
      setLatest({ ...runs, refusals: [...new Set([...runs.refusals, given.error])], finished });
    }
    const timer = setTimeout(runNext, runs.finished === 0 ? SETTLE_MS : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [asked, runs.finished, isReady, isStopped]);

  const facts = answer?.facts;
  const recordsPerSecond = draft.rate ?? (facts && rateOf(facts.records, facts.spanMs));
  const { retentionDays, consumerGroups, diskPrice, networkPrice } = choices;
  const comparison: Comparison | undefined = runs.rows[0] && {
    results: runs.rows.map(({ result }) => result),
    names: axes.map(([name]) => name),
    maxLatencyMs: choices.latencyLimitMs,
    costs,
    available: facts?.records ?? 0,
    arrivals: runs.arrivals,
    outlook: recordsPerSecond
      ? { recordsPerSecond, replicas, retentionDays, consumerGroups, diskPrice, networkPrice }
      : undefined,
  };
  return {
    ...runs,
    refusals: typeof parsed === 'string' ? [parsed] : runs.refusals,
    commands: runs.commands.map((argv, index) =>
      index === runs.commands.length - 1 ? [...argv, ...flagsFor(axes, choices)] : argv,
    ),
    comparison,
    axes,
    total: variations.length,
    isDone,
    isStopped,
    setStopped: (stops: boolean) => setStopped(stops ? asked : undefined),
  };
}

export type RunsAnswer = ReturnType<typeof useRuns>;
