import { parse, stringify } from 'lossless-json';
import type record from '../../engine/queries/record';
import { clockText } from '../../sim/units';
import { JsonText } from '../consumer/JsonText';
import { useView } from '../lab';
import { topicOf, usePage } from '../page-state';
import { KeyChip } from '../parts/KeyChip';
import { useAnswer } from '../use-answer';

function indented(text: string): string {
  try {
    return stringify(parse(text), undefined, 2)!;
  } catch {
    return text;
  }
}

export default function RecordDetails() {
  const system = usePage((page) => page.system);
  const topic = usePage(topicOf);
  const selection = usePage((page) => page.selection);
  const format = usePage((page) => page.reading.format);
  const detail = useAnswer<typeof record>(
    'record',
    selection && { system, topic, ...selection },
    useView(({ status }) => status.stop),
  );
  if (detail === null) return <p className="empty">That record is not in the leader's log at this moment.</p>;
  if (!detail || !selection) return null;
  const { key, value, hexLines, headers, timestamp, journey } = detail;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className="scroll facts" tabIndex={0}>
      <h3>
        Offset {selection.offset} of partition {selection.partition}
      </h3>
      <pre>
        <KeyChip tag={key} />
        {value === null ? (
          ' null'
        ) : format === 'hex' ? (
          `\n${hexLines.join('\n')}`
        ) : (
          <> {format === 'json' ? <JsonText text={indented(value)} /> : value}</>
        )}
      </pre>
      <dl>
        {[
          ['timestamp', String(timestamp)],
          ...headers.map(([name, content]) => [`header ${name}`, content ?? 'null']),
        ].map(([name, content], index) => (
          <div key={index}>
            <dt>{name}</dt>
            <dd>{content}</dd>
          </div>
        ))}
      </dl>
      <h3>Its journey</h3>
      <dl>
        {journey.map(({ what, time }) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd>{clockText(time)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
