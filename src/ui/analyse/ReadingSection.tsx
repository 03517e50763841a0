// How the records were read, which stands before any result so that a misreading is seen first.
import type { ReactNode } from 'react';
import type { KeyReport } from '../../features/analyse/keys/report';
import type { WorkloadAnswer } from '../../features/analyse/queries/workload';
import { roughly, type Table } from '../../features/analyse/report/blocks';
import { FORMAT_NAMES, readingSentence, sizeSentence } from '../../features/analyse/report/report';
import { FIRST_DATE_MS } from '../../features/analyse/workload-facts';
import type { Draft } from '../../features/panel/draft';
import { withCommas } from '../../sim/words';
import { editRecords } from '../document/changes';
import { apply } from '../lab';
import { ErrorText } from '../parts/ErrorText';
import { DataTable } from './DataTable';
import { ExportFinding } from './ExportFinding';
import { Finding, Notes, Section } from './Section';
import type { Workload } from './use-workload';

const timeText = (timeMs: number): string =>
  timeMs < FIRST_DATE_MS ? `${withCommas(timeMs)} ms` : new Date(timeMs).toISOString().replace('T', ' ');

function sampleTable({ sample, facts }: WorkloadAnswer): Table {
  const isSummary = Boolean(facts?.names?.records.length);
  return {
    label: 'The first records',
    head: ['Line', 'Key', ...(facts?.hasTimes ? ['Time'] : []), 'Bytes', isSummary ? 'Records' : 'Value'],
    textColumns: facts?.hasTimes ? [1, 2, 4] : isSummary ? [1] : [1, 3],
    rows: sample.map(({ line, key, value, timeMs, records, bytes }) => [
      String(line),
      key === null ? 'no key' : { key },
      ...(timeMs === undefined ? [] : [timeText(timeMs)]),
      withCommas(bytes),
      isSummary ? withCommas(records) : (value ?? 'no value'),
    ]),
  };
}

export function ReadingSection({
  draft,
  workload,
  answer,
  report,
  children,
}: {
  draft: Draft;
  workload: Workload;
  answer: WorkloadAnswer;
  report: KeyReport | undefined;
  children: ReactNode;
}) {
  const { progress, error, isNotUtf8, facts, notes, guess } = answer;
  const { isCancelled, setCancelled, isCurrent } = workload;
  const suggestion =
    guess && guess.inputFormat !== draft.fields?.inputFormat && (!draft.fields || error) ? guess : undefined;
  return (
    <Section title="How it was read" isBusy={!isCurrent && !isCancelled}>
      {progress !== undefined && (
        <div className="working">
          <progress aria-label="Reading the records" value={progress} />
          {isCancelled ? 'Stopped at' : 'Read'} {Math.floor(100 * progress)}%
          <button type="button" onClick={() => setCancelled(!isCancelled)}>
            {isCancelled ? 'Go on' : 'Cancel'}
          </button>
        </div>
      )}
      {facts && <Finding sentences={[sizeSentence(facts), readingSentence(facts)]} />}
      {facts?.hasTimes && draft.rate !== undefined && (
        <p className="suggestion">
          The records come at the rate that you gave, {roughly(draft.rate)} a second, and not at their own times.
          <button type="button" onClick={() => apply(editRecords({ rate: undefined }))}>
            Use their times
          </button>
        </p>
      )}
      {children}
      {facts && report && <ExportFinding draft={draft} report={report} />}
      <ErrorText>{isNotUtf8 ? `${error} Or choose its encoding beside the file's name.` : error}</ErrorText>
      {suggestion && (
        <p className="suggestion">
          This looks like {FORMAT_NAMES[suggestion.inputFormat]}.
          <button type="button" onClick={() => apply(editRecords({ fields: suggestion }))}>
            Read it as that
          </button>
        </p>
      )}
      <Notes notes={notes} />
      <div className="sample">
        <DataTable table={sampleTable(answer)} />
      </div>
    </Section>
  );
}
