import { useEffect } from 'react';
import type { SteadyRate } from '../../features/panel/keep-sending';
import { withCommas } from '../../sim/words';
import { draftOf, recordsOf } from '../document/document';
import { session, useDocument, useDraft, useView } from '../lab';
import { steadyRateIn } from './use-producers';

const RATES = [1, 5, 20, 100, 1000];
const FIRST_RATE = 20;
/** A stream starts again only after a pause in the changes, and not at each keystroke. */
const SETTLE_MS = 300;

function request(rate: SteadyRate, label?: string): void {
  const draft = draftOf(session.document, useView.getState().focus.topic);
  void session.act({ kind: 'keep-sending', draft, rate }, label);
}

/** The switch shows the engine's state, so it is right after an undo, a reload and at any moment of the past. */
export function KeepSending({ whyNot, hasComplaint }: { whyNot: string | undefined; hasComplaint: boolean }) {
  const rate = useView(steadyRateIn);
  const isOn = rate !== undefined;
  const isPresent = useView(({ status }) => status.laterSteps === 0 && !status.isSeeking);
  const draft = useDraft();
  const file = useDocument((document) => recordsOf(document).attachment);
  const follows = isOn && isPresent && !whyNot;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a changed draft or file, or an error, is the reason to look again
  useEffect(() => {
    if (!follows) return;
    // Without a label, the new steps belong to the undo step of the change that caused them.
    const timer = setTimeout(() => request('same'), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [follows, draft, file, hasComplaint]);
  return (
    <>
      <label
        className="keep-sending"
        title={whyNot ?? 'Send these records over and over, and follow each change to the panel'}
      >
        <input
          type="checkbox"
          role="switch"
          aria-checked={isOn}
          checked={isOn}
          disabled={!isOn && whyNot !== undefined}
          onChange={() => request(isOn ? 'off' : FIRST_RATE, `switching Keep sending ${isOn ? 'off' : 'on'}`)}
        />
        Keep sending
      </label>
      {isOn && (
        <select
          className="quiet"
          aria-label="Sending rate"
          value={rate}
          disabled={whyNot !== undefined}
          onChange={({ target }) => request(Number(target.value), 'the change to the rate')}
        >
          {[...new Set([...RATES, rate])].map((each) => (
            <option key={each} value={each}>
              {withCommas(each)} a second
            </option>
          ))}
        </select>
      )}
      {isOn && whyNot && <p className="hint">{whyNot} The earlier records and settings are still being sent.</p>}
    </>
  );
}
