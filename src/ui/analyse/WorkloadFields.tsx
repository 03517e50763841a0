// The producer panel's records, and how they are read. Every change here is a change to the panel too.
import { OWN_FIELDS } from '../../engine/workload/formats';
import { rateOf } from '../../features/analyse/keys/report';
import type { WorkloadAnswer } from '../../features/analyse/queries/workload';
import { rateText } from '../../features/analyse/report/periods';
import type { Draft, FieldChoice } from '../../features/panel/draft';
import { editRecords } from '../document/changes';
import { recordsOf } from '../document/document';
import { apply, useDocument } from '../lab';
import { AttachedFile, OpenFile } from '../producer/FileControls';
import { KeyControls } from '../producer/KeyControls';
import { RATE_LIMITS } from './choices';
import { JoinedFields, NameField } from './NameFields';
import { NumberField } from './NumberField';
import { Section } from './Section';
import { SelectField } from './SelectField';

const FORMATS = [
  ['lines', 'Lines'],
  ['csv', 'CSV, or a SQL summary'],
  ['json', 'JSON lines or an array'],
  ['kcat', 'kcat -J output'],
  ['console', 'Console consumer output'],
] as const;

const DATE_ORDERS = [
  ['', 'As the file shows'],
  ['day-first', 'Day first: 31/01/2026'],
  ['month-first', 'Month first: 01/31/2026'],
] as const;

function FieldChoices({ fields, answer }: { fields: FieldChoice; answer: WorkloadAnswer }) {
  const { fieldNames: names, hasDateOrder, daysField } = answer;
  const { inputFormat, keyFields, valueField, timeField, noKey, noTimes, noHeader, recordsColumn, bytesColumn } =
    fields;
  const own = OWN_FIELDS[inputFormat];
  const change = (changes: Partial<FieldChoice>): void => apply(editRecords({ fields: { ...fields, ...changes } }));
  const ownOrNone = (role: 'key' | 'time', isOff?: boolean): string[] =>
    own && !isOff && names.includes(own[role]) ? [own[role]] : [];
  const keys = keyFields?.length ? keyFields : ownOrNone('key', noKey);
  const values = valueField?.length ? valueField : own ? [own.value] : [];
  const isSummary = (recordsColumn ?? bytesColumn) !== undefined;
  return (
    <>
      {inputFormat === 'csv' && (
        <label className="check">
          <input
            type="checkbox"
            checked={!noHeader}
            onChange={({ target }) =>
              apply(editRecords({ fields: { inputFormat, noHeader: !target.checked, keyFields: ['1'] } }))
            }
          />
          The first row is a header
        </label>
      )}
      <JoinedFields
        label="Key"
        none="No key"
        names={names}
        values={keys}
        onChange={(chosen) => change({ keyFields: chosen, noKey: own && chosen.length === 0 })}
      />
      {!isSummary && (
        <JoinedFields
          label="Value"
          none={own ? undefined : 'The whole row'}
          names={names}
          values={values}
          onChange={(chosen) => change({ valueField: chosen })}
        />
      )}
      {Math.max(keys.length, values.length) > 1 && (
        <label className="field">
          Joined by
          <input
            className="mono"
            value={fields.join ?? ':'}
            onChange={({ target }) => change({ join: target.value })}
          />
        </label>
      )}
      {!isSummary && (
        <NameField
          label="Time"
          none="No times"
          names={names}
          value={timeField ?? ownOrNone('time', noTimes)[0] ?? ''}
          onChange={(name) =>
            change({ timeField: name || undefined, dateOrder: undefined, noTimes: own && name === '' })
          }
        />
      )}
      {daysField && (timeField ?? daysField) === daysField && !isSummary && (
        <p className="hint">{daysField} has no time of day, so with it each day's records come all at once.</p>
      )}
      {hasDateOrder && (
        <SelectField
          label="Dates"
          choices={DATE_ORDERS}
          value={fields.dateOrder ?? ''}
          onChange={(order) => change({ dateOrder: (order || undefined) as FieldChoice['dateOrder'] })}
        />
      )}
      {!own && (
        <NameField
          label="Partition that it had"
          none="Unknown"
          names={names}
          value={fields.partitionField ?? ''}
          onChange={(name) => change({ partitionField: name || undefined })}
        />
      )}
      {!own && (
        <div className="pair">
          <NameField
            label="Records in a row"
            none="One"
            names={names}
            value={recordsColumn ?? ''}
            onChange={(name) => change({ recordsColumn: name || undefined, timeField: undefined })}
          />
          <NameField
            label="Their bytes"
            none={recordsColumn ? 'Unknown' : 'As read'}
            names={names}
            value={bytesColumn ?? ''}
            onChange={(name) => change({ bytesColumn: name || undefined })}
          />
        </div>
      )}
    </>
  );
}

export function WorkloadFields({ draft, answer }: { draft: Draft; answer: WorkloadAnswer }) {
  const hasFile = useDocument((document) => recordsOf(document).attachment !== undefined);
  const { fields, keyMode } = draft;
  const { guess, facts, isNotUtf8, canChooseFields } = answer;
  const ownRate = facts && rateOf(facts.records, facts.spanMs);
  const isSummary = fields?.recordsColumn !== undefined;
  function chooseFormat(format: string): void {
    const chosen = format === guess?.inputFormat ? guess : { inputFormat: format as FieldChoice['inputFormat'] };
    // Naming the key mode says that the user chose lines, so that no guess takes their place.
    apply(editRecords(format === 'lines' ? { fields: undefined, keyMode } : { fields: chosen }));
  }
  return (
    <Section title="Workload">
      <div>
        <div className="caption">
          <span className="hint">{hasFile ? 'It stays in this browser.' : 'Paste, drop a file, or'}</span>
          <OpenFile />
        </div>
        {hasFile ? (
          <AttachedFile preview={{ isNotUtf8 }} />
        ) : (
          <textarea
            className="mono"
            aria-label="Records"
            rows={5}
            wrap="off"
            spellCheck={false}
            value={draft.text}
            onChange={({ target }) => apply(editRecords({ text: target.value }))}
          />
        )}
      </div>
      {canChooseFields && (
        <>
          <SelectField
            label="Read as"
            choices={FORMATS}
            value={fields?.inputFormat ?? 'lines'}
            onChange={chooseFormat}
          />
          {fields ? <FieldChoices fields={fields} answer={answer} /> : <KeyControls errors={{}} />}
        </>
      )}
      <NumberField
        label="Records a second"
        {...RATE_LIMITS}
        placeholder={ownRate ? `${rateText(ownRate)}, by their times` : isSummary ? 'unknown' : 'all at once'}
        value={draft.rate}
        onChange={(rate) => apply(editRecords({ rate }))}
      />
    </Section>
  );
}
