import { Eraser, Power, Scissors, Snail, Zap } from 'lucide-react';
import type { HappeningKind } from '../../cluster/journal';
import type { ClusterView } from '../../engine/views/view';
import { durationText } from '../../sim/units';
import { capitalised } from '../../sim/words';
import { act, run } from '../actions';
import { lab, useView } from '../lab';
import { IconButton } from '../parts/IconButton';

const SLOW_LINK = '2s';

const PAUSES: [HappeningKind | '', string][] = [
  ['', 'Never pause'],
  ['sent', 'Pause when a batch is sent'],
  ['appended', 'Pause when it is appended'],
  ['answered', 'Pause before it is acknowledged'],
];

function BrokerChip({ broker, cluster }: { broker: ClusterView['brokers'][number]; cluster: ClusterView }) {
  const { id, name, isUp, isCut, delayMs } = broker;
  const argv = (verb: string, ...more: string[]): string[] => ['lab', verb, cluster.system, String(id), ...more];
  const fault =
    (verb: string, ...more: string[]) =>
    () =>
      run(...argv(verb, ...more));
  const state = !isUp ? 'down' : isCut ? 'cut off' : delayMs > 0 ? `+${durationText(delayMs)}` : undefined;
  return (
    <fieldset className="broker" aria-label={capitalised(name)} data-state={!isUp ? 'down' : state && 'amiss'}>
      <span className="name">
        {capitalised(name)} {state && <em>{state}</em>}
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
            icon={Snail}
            label={`${delayMs > 0 ? 'Restore' : 'Slow'} the links of ${name}`}
            data-on={delayMs > 0 || undefined}
            onClick={() => act({ kind: 'run', argv: argv('delay', delayMs > 0 ? '0ms' : SLOW_LINK) })}
          />
        </>
      )}
    </fieldset>
  );
}

/** The brokers and links, each with what can be done to it. */
export function BrokerBar() {
  const cluster = useView((view) => view.cluster);
  const pauseWhen = useView(({ status }) => status.pauseWhen);
  const drop = (flag: string, what: string, pending: number) => (
    <button
      type="button"
      className="link"
      title={`Lose the next ${what} on the way`}
      aria-label={`Lose the next ${what}`}
      onClick={() => run('lab', 'drop', cluster.system, flag, String(pending + 1))}
    >
      {what}
      {pending > 0 && <b> ×{pending}</b>}
    </button>
  );
  return (
    <footer className="broker-bar">
      {cluster.brokers.map((broker) => (
        <BrokerChip key={broker.id} broker={broker} cluster={cluster} />
      ))}
      <span className="links">
        Lose next {drop('--requests', 'request', cluster.drops.request)}{' '}
        {drop('--acks', 'answer', cluster.drops.answer)}
      </span>
      <select
        className="quiet"
        aria-label="Pause when"
        value={pauseWhen ?? ''}
        onChange={({ target }) => lab('setPlayback', { pauseWhen: (target.value || null) as HappeningKind })}
      >
        {PAUSES.map(([kind, name]) => (
          <option key={kind} value={kind}>
            {name}
          </option>
        ))}
      </select>
    </footer>
  );
}
