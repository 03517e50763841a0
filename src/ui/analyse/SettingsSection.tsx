import { X } from 'lucide-react';
import {
  resultRows,
  VARIABLE_NAMES,
  VARIABLES,
  type Variable,
  withUnit,
} from '../../features/analyse/compare/variations';
import { csvLine } from '../../features/analyse/csv';
import { rateText } from '../../features/analyse/report/periods';
import {
  type Comparison,
  runTable,
  settingAssumptions,
  timeDoubts,
  verdictOf,
} from '../../features/analyse/report/setting-findings';
import { type Draft, flagsOf } from '../../features/panel/draft';
import { counted } from '../../sim/words';
import { editRecords } from '../document/changes';
import { apply } from '../lab';
import { ErrorText } from '../parts/ErrorText';
import { IconButton } from '../parts/IconButton';
import { CostFields } from './CostFields';
import { AMOUNT_LIMITS, type Choices, choose } from './choices';
import { DataTable } from './DataTable';
import { NumberField } from './NumberField';
import { openRow } from './open-row';
import { Finding, Notes, Section } from './Section';
import { SelectField } from './SelectField';
import { saveCsv } from './save-csv';
import type { RunsAnswer } from './use-runs';

const MOST_RECORDS = 1_000_000;

interface Props {
  draft: Draft;
  choices: Choices;
  clients: readonly string[];
  runs: RunsAnswer;
}

const axisOf = (name: Variable) => ({ name, values: VARIABLES[name].usual.join(', ') });

/** Another system is compared by switching to it, since a row must be able to open in this one. */
function AxisFields({ choices: { axes }, clients }: Props) {
  const offered = VARIABLE_NAMES.filter((name) => name !== 'system' && (name !== 'client' || clients.length > 1));
  const unused = offered.filter((name) => !axes.some((axis) => axis.name === name));
  return (
    <div className="axes">
      {axes.map(({ name, values }, index) => {
        const variable = VARIABLE_NAMES.find((known) => known === name) ?? 'codec';
        return (
          <div key={index} className="axis">
            <SelectField
              label={index === 0 ? 'Vary' : `Setting ${index + 1} to vary`}
              isLabelHidden={index > 0}
              choices={[variable, ...unused].map((each) => [each, VARIABLES[each].label])}
              value={variable}
              onChange={(chosen) => choose({ axes: axes.with(index, axisOf(chosen as Variable)) })}
            />
            <input
              className="mono"
              aria-label={withUnit(variable, `${VARIABLES[variable].label} values,`).replace(/,$/, '')}
              value={values}
              onChange={({ target }) => choose({ axes: axes.with(index, { name, values: target.value }) })}
            />
            <span className="hint">{withUnit(variable, '')}</span>
            {axes.length > 1 && (
              <IconButton
                icon={X}
                label={`Stop varying the ${VARIABLES[variable].label.toLowerCase()}`}
                onClick={() => choose({ axes: axes.toSpliced(index, 1) })}
              />
            )}
          </div>
        );
      })}
      {unused.length > 0 && (
        <button type="button" className="link" onClick={() => choose({ axes: [...axes, axisOf(unused[0]!)] })}>
          Vary another setting
        </button>
      )}
    </div>
  );
}

function RunTable({ draft, choices, runs, comparison }: Props & { comparison: Comparison }) {
  const { results, names, available } = comparison;
  const most = Math.max(...results.map(({ storedBytes }) => storedBytes)) || 1;
  const best = runs.isDone ? verdictOf(comparison).best : undefined;
  function open(row: number): void {
    const { variation, result } = runs.rows[row]!;
    const extraArguments = flagsOf({ limit: result.records < available && result.records });
    void openRow(draft, choices, {
      variation,
      extraArguments,
      promise: `${counted(result.storedBytes, 'byte')} in all`,
    });
  }
  return (
    <DataTable
      table={runTable(comparison)}
      marked={best && results.indexOf(best)}
      bars={{ column: names.length, shares: results.map(({ storedBytes }) => storedBytes / most) }}
      onOpen={open}
    >
      <button
        type="button"
        className="link"
        onClick={() => saveCsv('runs.csv', `${resultRows(results).map(csvLine).join('\n')}\n`)}
      >
        Download the runs as CSV
      </button>
    </DataTable>
  );
}

export function SettingsSection(props: Props) {
  const { choices, runs } = props;
  const { comparison, isDone, isStopped, finished, total, refusals } = runs;
  const { given } = choices;
  const meanRate =
    comparison && timeDoubts(comparison).length > 0
      ? Number(comparison.outlook!.recordsPerSecond.toPrecision(3))
      : undefined;
  const failures = new Set(comparison?.results.flatMap(({ firstFailure }) => firstFailure ?? []));
  return (
    <Section title="Which settings?">
      <div className="outcome">
        {isDone ? (
          comparison && <Finding sentences={verdictOf(comparison).sentences} />
        ) : (
          <div className="working">
            <progress aria-label="Running the settings" value={finished / total} />
            {finished} of {counted(total, 'run')}
            <button type="button" onClick={() => runs.setStopped(!isStopped)}>
              {isStopped ? 'Go on' : 'Stop'}
            </button>
          </div>
        )}
      </div>
      {isDone && meanRate !== undefined && (
        <button type="button" className="link" onClick={() => apply(editRecords({ rate: meanRate }))}>
          Send them evenly, at {rateText(meanRate)}
        </button>
      )}
      <AxisFields {...props} />
      <div className="field-row">
        <NumberField
          label="Longest latency, ms"
          min={1}
          max={1e9}
          placeholder="no limit"
          value={choices.latencyLimitMs}
          onChange={(limit) => choose({ latencyLimitMs: limit ?? null })}
        />
        <NumberField
          label="Records in a run"
          min={1}
          max={MOST_RECORDS}
          placeholder={choices.recordLimit}
          value={given.recordLimit}
          onChange={(recordLimit) => choose({ recordLimit })}
        />
        <NumberField
          label="Price of a GB kept a month"
          {...AMOUNT_LIMITS}
          placeholder="none"
          value={given.diskPrice}
          onChange={(diskPrice) => choose({ diskPrice })}
        />
        <NumberField
          label="Price of a GB moved"
          {...AMOUNT_LIMITS}
          placeholder="none"
          value={given.networkPrice}
          onChange={(networkPrice) => choose({ networkPrice })}
        />
      </div>
      <CostFields costs={choices.costs} onChange={(costs) => choose({ costs })} />
      <ErrorText>{refusals.join('\n')}</ErrorText>
      <Notes notes={[...failures]} />
      {comparison && (
        <>
          <RunTable {...props} comparison={comparison} />
          <ul className="assumptions">
            {settingAssumptions(comparison).map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}
