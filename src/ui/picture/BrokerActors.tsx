import type { BrokerView, FlowView } from '../../engine/views/flow-view';
import { durationText } from '../../sim/units';
import { capitalised, counted } from '../../sim/words';
import { type Box, fitting, LABEL_CHARACTER, middleOf, placedAt } from './geometry';
import type { Places } from './layout';

const SHORT_KINDS: Record<string, string> = { request: 'req', answer: 'ack' };

/** A badge this wide leaves room at its end for the dots of a menu. */
export const DOTTED_BADGE_WIDTH = 100;

/** Each of a broker's faults, in words. */
export const faultsOf = ({ isUp, isCut, delayMs }: BrokerView): string[] =>
  [!isUp && 'down', isCut && 'cut off', delayMs > 0 && `slowed by ${durationText(delayMs)}`].filter(
    (fault) => fault !== false,
  );

/** A disc when it is well, a cross when it is down, and a broken ring when its links are cut or slow. */
function Badge({ broker, box, isAlone }: { broker: BrokerView; box: Box; isAlone: boolean }) {
  const faults = faultsOf(broker);
  const name = capitalised(broker.name);
  // A newcomer may not know a system's own word for a broker, such as SPU.
  const glossed = isAlone && !broker.name.startsWith('broker') ? `Broker (${name})` : name;
  const room = box.width - (box.width < DOTTED_BADGE_WIDTH ? 22 : 42);
  const short = faults.map((fault) => fault.replace(/ed by.*| off/, ''));
  const troubled = [
    `${name} is ${faults.join(', ')}`,
    `${name} ${short.join(', ')}`,
    `${name[0]}${broker.id} ${short.join(', ')}`,
    `${name[0]}${broker.id} ${short[0]}`,
  ];
  const wordings = faults.length > 0 ? troubled : [glossed, name];
  const state = !broker.isUp ? 'down' : faults.length > 0 ? 'amiss' : 'up';
  return (
    <g className="badge" data-state={state} transform={placedAt({ x: box.x, y: middleOf(box) })}>
      <title>{wordings[0]}</title>
      {broker.isUp ? <circle cx={10} r={4} /> : <path d="M6 -4l8 8m0 -8l-8 8" />}
      <text className="title" x={box.width < 72 ? 17 : 20}>
        {wordings.find(({ length }) => length * 7.4 <= room) ?? broker.id}
      </text>
    </g>
  );
}

interface Props {
  flow: FlowView;
  places: Places;
  isByBroker: boolean;
}

/** The panels behind the logs, and each broker's name and state. */
export function BrokerActors({
  flow: { brokers, topic, partitionCount },
  places: { panels, badges, caption },
  isByBroker,
}: Props) {
  const hasOwnPanel = isByBroker || brokers.length === 1;
  // Panels that lie on top of each other are drawn once, or their edges would add up.
  const distinct = brokers.filter(
    ({ id }, index) => index === 0 || panels[id]!.y !== panels[brokers[0]!.id]!.y || isByBroker,
  );
  return (
    <g className="actor">
      {distinct.map(({ id, isUp }) => (
        <rect key={id} className="panel" data-down={(hasOwnPanel && !isUp) || undefined} {...panels[id]} rx={12} />
      ))}
      {!hasOwnPanel && brokers.map(({ id }) => <rect key={id} className="card" {...badges[id]} rx={8} />)}
      {brokers.map((broker) => (
        <Badge key={broker.id} broker={broker} box={badges[broker.id]!} isAlone={brokers.length === 1} />
      ))}
      {caption && (
        <text x={caption.x + 2} y={middleOf(caption)}>
          {fitting(
            caption.width,
            LABEL_CHARACTER,
            `${partitionCount > 1 ? 'the partitions of ' : ''}topic ${topic}`,
            ...(brokers.length > 1 ? [`topic ${topic}, on ${brokers.length} brokers`] : []),
            `topic ${topic}`,
          )}
        </text>
      )}
    </g>
  );
}

/** Warns, in the gap that messages cross, of those that are going to be lost. */
export function PendingDrops({ drops, gap }: { drops: FlowView['drops']; gap: Box }) {
  const lines = Object.entries(drops).flatMap(([kind, count]) =>
    count > 0
      ? fitting(
          gap.width + 4,
          LABEL_CHARACTER,
          counted(count, kind),
          `${count} ${SHORT_KINDS[kind]}`,
          SHORT_KINDS[kind]!,
        )
      : [],
  );
  if (lines.length === 0) return null;
  return (
    <g className="drops" transform={placedAt({ x: gap.x + gap.width / 2, y: gap.y + 40 })}>
      {[gap.width < 60 ? 'lose' : 'will lose', ...lines].map((line, index) => (
        <text key={index} className="middle danger halo" y={index * 14}>
          {line}
        </text>
      ))}
    </g>
  );
}
