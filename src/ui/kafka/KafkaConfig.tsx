import type { EffectiveSetting } from '../../cluster/system';
import { setFile, setSetting, usePage } from '../page-state';
import { Fold } from '../parts/Fold';
import { SerializerFold } from './SerializerFold';
import './kafka.css';

const CONFIG_FILE = 'producer.properties';
const ORDER: EffectiveSetting['source'][] = ['changed silently', 'unused', 'given', 'default'];

/** A pasted .properties file, and what the client makes of all its settings. */
export default function KafkaConfig({ settings }: { settings: readonly EffectiveSetting[] }) {
  const config = usePage((page) => page.files[CONFIG_FILE] ?? '');
  const surprises = settings.filter(({ source }) => source === 'changed silently' || source === 'unused');
  return (
    <div className="joined">
      <SerializerFold />
      <Fold title="Properties file" summary={config.trim() ? 'in use' : 'none'}>
        <textarea
          className="mono"
          aria-label="Properties file"
          rows={5}
          wrap="off"
          spellCheck={false}
          placeholder={'acks=1\nlinger.ms=20'}
          value={config}
          onChange={({ target }) => {
            setFile(CONFIG_FILE, target.value);
            setSetting('config', target.value.trim() ? CONFIG_FILE : undefined);
          }}
        />
        <p className="hint">A field that you have changed above wins over the file.</p>
      </Fold>
      <Fold title="Effective configuration" summary={surprises.length > 0 ? `${surprises.length} to note` : ''}>
        <ul className="effective" aria-label="Effective configuration">
          {settings
            .toSorted((a, b) => ORDER.indexOf(a.source) - ORDER.indexOf(b.source))
            .map(({ name, value, source, why }) => (
              <li key={name} data-source={source}>
                <code>
                  {name}={value}
                </code>{' '}
                <span className="hint">{why ? `${source}: ${why}` : source}</span>
              </li>
            ))}
        </ul>
      </Fold>
    </div>
  );
}
