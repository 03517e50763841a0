import { Eraser, Power, Scissors, Timer, Zap } from 'lucide-react';
import type { ClusterView } from '../../engine/views/view';
import { durationText } from '../../sim/units';
import { capitalised } from '../../sim/words';
import { run } from '../actions';
import { IconButton } from '../parts/IconButton';

type BrokerView = ClusterView['brokers'][number];

const SLOW_LINK = '2s';

export const stateOf = ({ isUp, isCut, delayMs }: BrokerView): string =>
  !isUp ? 'down' : isCut ? 'cut off' : delayMs > 0 ? `+${durationText(delayMs)}` : '';

/** The colour of a broker's light. */
export const lightOf = (broker: BrokerView): string => (broker.isUp ? stateOf(broker) && 'amiss' : 'down');

/** One broker, with what can be done to it and its links. */
export function BrokerChip({ broker, cluster }: { broker: BrokerView; cluster: ClusterView }) {
  const { id, name, isUp, isCut, delayMs } = broker;
  const fault =
    (verb: string, ...more: string[]) =>
    () =>
      run('lab', verb, cluster.system, String(id), ...more);
  return (
    <fieldset className="broker" aria-label={capitalised(name)} data-state={lightOf(broker)}>
      <span className="name">
        {capitalised(name)} <em>{stateOf(broker)}</em>
      </span>
      <IconButton icon={Power} label={`${isUp ? 'Stop' : 'Start'} ${name}`} onClick={fault(isUp ? 'stop' : 'start')} />
      {isUp ? (
        <IconButton icon={Zap} label={`Crash ${name}`} onClick={fault('stop', '--crash')} />
      ) : (
        <IconButton icon={Eraser} label={`Wipe the disk of ${name}`} onClick={fault('stop', '--wipe')} />
      )}
      {cluster.brokers.length > 1 && (
        <>
          <IconButton
            icon={Scissors}
            label={`${isCut ? 'Heal' : 'Cut'} the links of ${name}`}
            data-on={isCut || undefined}
            onClick={fault(isCut ? 'heal' : 'cut')}
          />
          <IconButton
            icon={Timer}
            label={`${delayMs > 0 ? 'Restore' : 'Slow'} the links of ${name}`}
            data-on={delayMs > 0 || undefined}
            onClick={fault('delay', delayMs > 0 ? '0ms' : SLOW_LINK)}
          />
        </>
      )}
    </fieldset>
  );
}
