import { X } from 'lucide-react';
import { offerUndo } from './actions';
import { lab, useView, useWorkerFault } from './lab';
import { setPage, usePage } from './page-state';
import { IconButton } from './parts/IconButton';

async function dropLastStep(): Promise<void> {
  const { seed, steps } = await lab('scenario');
  await lab('open', { seed, steps: steps.slice(0, -1) });
  offerUndo('The last step was taken back.');
}

const dismiss = (): void => setPage({ notice: undefined });

export function Notices() {
  const notice = usePage((page) => page.notice);
  const failure = useView(({ status }) => status.failure);
  const isUnstarted = useWorkerFault(({ fault }) => fault === 'unstarted');
  return (
    <div className="notices" role="status">
      {isUnstarted && (
        <div className="notice" role="alert">
          The simulation's worker could not be loaded.
        </div>
      )}
      {failure && (
        <div className="notice" role="alert">
          <span>The simulation stopped on a fault of its own: {failure}. Your steps are kept.</span>
          <button type="button" onClick={dropLastStep}>
            Take back the last step
          </button>
        </div>
      )}
      {notice && (
        <div className="notice">
          <span>{notice.text}</span>
          {Object.entries({ ...notice.actions, ...(notice.undo && { Undo: notice.undo }) }).map(([label, act]) => (
            <button
              key={label}
              type="button"
              onClick={() => {
                dismiss();
                act();
              }}
            >
              {label}
            </button>
          ))}
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
