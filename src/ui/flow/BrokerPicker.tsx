import { useState } from 'react';
import type { ClusterView } from '../../engine/views/view';
import { BrokerChip, lightOf, stateOf } from './BrokerChip';
import './broker-picker.css';

/** Every broker's light, and the controls of the chosen one. */
export default function BrokerPicker({ cluster }: { cluster: ClusterView }) {
  const [chosenId, choose] = useState<number>();
  const chosen = cluster.brokers.find(({ id }) => id === chosenId) ?? cluster.brokers[0]!;
  return (
    <>
      <div className="broker-picker">
        {cluster.brokers.map((broker) => (
          <button
            key={broker.id}
            type="button"
            className="broker"
            title={`Show the controls of ${broker.name}`}
            aria-label={`Choose ${broker.name} ${stateOf(broker)}`.trim()}
            aria-pressed={broker === chosen}
            data-state={lightOf(broker)}
            onClick={() => choose(broker.id)}
          >
            <span className="name">
              {broker.id} <em>{stateOf(broker)}</em>
            </span>
          </button>
        ))}
      </div>
      <BrokerChip broker={chosen} cluster={cluster} />
    </>
  );
}
