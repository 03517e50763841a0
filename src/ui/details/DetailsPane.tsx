import { lazy, Suspense } from 'react';
import { TourOffer } from '../lessons/LessonsButton';
import { type PageState, setPage, usePage } from '../page-state';
import { Pane } from '../parts/Pane';
import { Segmented } from '../parts/Segmented';

const VIEWS = {
  record: lazy(() => import('./RecordDetails')),
  events: lazy(() => import('./Events')),
  ledger: lazy(() => import('./LedgerDetails')),
  charts: lazy(() => import('../charts/LiveCharts')),
  groups: lazy(() => import('../kafka/Groups')),
};

const NAMES = { record: 'Record', events: 'Events', ledger: 'Ledger', charts: 'Charts', groups: 'Groups' };

export function DetailsPane() {
  const hasGroups = usePage((page) => page.system === 'kafka');
  const tab = usePage((page) => (page.tab === 'groups' && !hasGroups ? 'record' : page.tab));
  const isBlank = usePage((page) => tab === 'record' && !page.selection);
  const tabs = (Object.keys(NAMES) as PageState['tab'][]).filter((name) => name !== 'groups' || hasGroups);
  const Shown = VIEWS[tab];
  return (
    <Pane
      name="details"
      title="Details"
      heading={
        <Segmented
          label="Details to show"
          choices={tabs}
          names={NAMES}
          value={tab}
          onChange={(chosen) => setPage({ tab: chosen })}
        />
      }
    >
      {isBlank ? (
        <p className="empty">Select a stored record to see why it is where it is, and how it got there.</p>
      ) : (
        <Suspense>
          <Shown />
        </Suspense>
      )}
      {isBlank && <TourOffer />}
    </Pane>
  );
}
