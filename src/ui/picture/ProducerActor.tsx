import type { TransactionView } from '../../cluster/transactions';
import type { FlowView, ProducerView } from '../../engine/views/flow-view';
import { colourClass } from '../parts/KeyChip';
import { bottomOf, curve, fitting, LABEL_CHARACTER, middleOf, rightOf } from './geometry';
import { HeldBatch } from './HeldBatch';
import { type Layout, PADDING, type Places, TITLE_HEIGHT } from './layout';
import { Partitioner } from './Partitioner';

interface Props {
  flow: FlowView;
  producer: ProducerView;
  layout: Layout;
  places: Places;
  clock: number;
  isStill: boolean;
}

export const producerName = ({ producers }: FlowView, { serial, clientId }: ProducerView): string =>
  clientId || (producers.length > 1 ? `Producer ${serial}` : 'Producer');

/** The longest wording comes first. */
function transactionWords({ count, phase, verdict }: TransactionView): string[] {
  if (verdict || phase === 'ready' || phase === 'busy') return verdict ? [verdict] : [];
  return [`transaction ${count} ${phase}`, phase];
}

/** One producer: its partitioner, a place for each partition's batch, and its wires to the leaders. */
export function ProducerActor({ flow, producer, layout, places, clock, isStill }: Props) {
  const { choice, clientId, queues, isClosed, partitioner: state, transaction } = producer;
  const { panel, partitioner, slots } = places.producers[producer.serial]!;
  const { gap, inlets, namesLeft } = places;
  const known = isClosed ? Infinity : (state.partitionCount ?? Infinity);
  const [first, second] = Object.values(slots);
  const isShared = second?.y === first!.y;
  const isBeside = rightOf(partitioner) < first!.x;
  const outlet = { x: rightOf(partitioner), y: middleOf(partitioner) };
  const held = queues.filter(({ partition }) => partition in slots);
  const unseen = producer === layout.producers[0] ? flow.producers.length - layout.producers.length : 0;
  const name = producerName(flow, producer) + (unseen > 0 ? ` and ${unseen} more` : '');
  const shortName =
    unseen > 0 && !clientId
      ? `1 of ${flow.producers.length}`
      : (clientId || `#${producer.serial}`) + (unseen > 0 ? ` +${unseen}` : '');
  const isFenced = transaction?.verdict === 'fenced';
  const roomBelow = (second && !isShared ? second.y : bottomOf(panel)) - bottomOf(first!);
  return (
    <g className="actor producer-actor">
      <rect className="panel" {...panel} rx={12} data-down={isFenced || undefined} />
      <text className="title" x={panel.x + (isBeside ? PADDING + 2 : 8)} y={panel.y + TITLE_HEIGHT / 2}>
        {fitting(
          panel.width - (producer.job && panel.width > 80 ? 28 : clientId ? 14 : 6),
          7.2,
          ...(isFenced ? [`${name} fenced`, `${shortName} fenced`] : [name]),
          shortName,
        )}
      </text>
      {transaction && !isFenced && (
        <text
          className={`end ${transaction.verdict || transaction.phase === 'failed' ? 'danger' : ''}`}
          x={rightOf(panel) - (producer.job ? 34 : 10)}
          y={panel.y + TITLE_HEIGHT / 2}
        >
          {fitting(panel.width - name.length * 7.6 - 56, LABEL_CHARACTER, ...transactionWords(transaction), '')}
        </text>
      )}
      {isBeside && clientId === undefined && first!.y - panel.y >= TITLE_HEIGHT + 20 && (
        <text x={first!.x + 2} y={first!.y - 14}>
          {fitting(first!.width + 6, LABEL_CHARACTER, 'batches wait here', 'batches')}
        </text>
      )}
      {layout.lanes.map(({ partition, replicas, head }, index) => {
        const slot = slots[partition]!;
        const y = middleOf(slot);
        const isKnown = partition < known;
        const isCut = !flow.brokers.find(({ id }) => id === head)!.isUp || !replicas.some(({ isLeader }) => isLeader);
        const chosen =
          choice?.partition === partition && !flow.story.isTrouble ? `chosen ${colourClass(choice.key)}` : '';
        const toLeader = curve({ x: gap.x, y }, { x: rightOf(gap), y: inlets[partition]! });
        return (
          <g key={partition}>
            {isBeside && isKnown && <path className={`wire ${chosen}`} d={curve(outlet, { x: slot.x, y })} />}
            {isKnown && (
              <path
                className={`wire ${queues.length === 0 ? chosen : ''}`}
                data-cut={isCut || undefined}
                d={`M${rightOf(slot)} ${y}L${toLeader.slice(1)}H${Math.min(namesLeft - 3, rightOf(gap) + 9)}`}
              />
            )}
            {isKnown && (!isShared || index === 0) && (
              <rect className={`slot ${isShared ? '' : chosen}`} {...slot} rx={7} />
            )}
            {!isShared && (!isKnown || y !== inlets[partition]) && (
              <text className="middle" x={slot.x + slot.width / 2} y={y}>
                {isKnown
                  ? `P${partition}`
                  : fitting(slot.width, LABEL_CHARACTER, `P${partition} is unknown`, 'unknown')}
              </text>
            )}
          </g>
        );
      })}
      {(isShared ? held.slice(0, 1) : held).map((queue) => (
        <HeldBatch
          key={queue.batch.id}
          queue={isShared ? { ...queue, queued: queue.queued + held.length - 1 } : queue}
          box={slots[queue.partition]!}
          clock={clock}
          isStill={isStill || flow.isSnapshot}
          source={{ x: partitioner.x + partitioner.width / 2, y: outlet.y }}
          hasRoomBelow={roomBelow >= 19}
        />
      ))}
      {flow.shows?.partitioner !== false && (
        <Partitioner
          producer={producer}
          partitionCount={flow.partitionCount}
          box={partitioner}
          roomBelow={isBeside ? bottomOf(panel) - bottomOf(partitioner) : 0}
        />
      )}
    </g>
  );
}
