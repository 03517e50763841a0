// Lays out the chosen panes by the width that they really have, which a lesson's card and a presenter's zoom both change.
import { useLayoutEffect, useRef } from 'react';
import type { FlowView } from '../../engine/views/flow-view';
import type { PaneName } from '../document/document';
import { useView } from '../lab';
import { SYSTEMS } from '../systems';
import { useFrame } from './frame';
import { gridTemplateOf, panesThatFit } from './pane-grid';
import './restrict.css';

/** With `height=auto` the picture grows for up to this many partitions, and summarises any more. */
const MOST_LANES = 12;
/** The consumer grows for up to this many records, and scrolls for any more. */
const MOST_ROWS = 10;
/** A store's consumer is a form with one answer, which is as tall as this many records. */
const STORE_READ_ROWS = 6;

function pictureHeightOf(flow: FlowView | null): number {
  const { partitionCount = 1, replicaCount = 1, groups = [] } = flow ?? {};
  const lanes = Math.min(partitionCount, MOST_LANES) * (50 + 20 * (replicaCount - 1));
  return Math.max(groups.length > 0 ? 240 : 150, 86 + lanes + (partitionCount > MOST_LANES ? 40 : 0));
}

function layOut(
  grid: HTMLElement,
  panes: readonly PaneName[],
  areChosen: boolean,
  isPictureSmall: boolean,
): () => void {
  const root = document.documentElement;
  function arrange(): void {
    const hasLesson = document.querySelector('.lesson') !== null;
    const fitsContents = root.hasAttribute('data-auto-height') && !hasLesson;
    const shown =
      areChosen || hasLesson || fitsContents ? panes : panesThatFit(panes, grid.offsetWidth, grid.offsetHeight);
    grid.dataset.leftOut = panes.filter((name) => !shown.includes(name)).join(' ');
    grid.toggleAttribute('data-fits-contents', fitsContents);
    grid.style.setProperty('--chosen-grid', gridTemplateOf(shown, grid.offsetWidth, fitsContents, isPictureSmall));
  }
  const observer = new ResizeObserver(arrange);
  root.toggleAttribute('data-chosen-panes', true);
  arrange();
  observer.observe(grid);
  return () => {
    observer.disconnect();
    root.toggleAttribute('data-chosen-panes', false);
  };
}

/** It is rendered inside the element that holds the panes. */
export default function ChosenGrid({ panes }: { panes: readonly PaneName[] }) {
  const marker = useRef<HTMLTemplateElement>(null);
  const pictureHeight = useView(({ flow }) => pictureHeightOf(flow));
  const isPictureSmall = useView(({ flow }) => !flow || flow.partitionCount * flow.replicaCount <= 2);
  const consumerRows = useView(({ consumer, cluster }) =>
    SYSTEMS[cluster.system].hasStores ? STORE_READ_ROWS : Math.min(consumer.total, MOST_ROWS),
  );
  const areChosen = useFrame((frame) => frame.panes !== undefined || frame.isPresenting);
  useLayoutEffect(
    () => layOut(marker.current!.parentElement!, panes, areChosen, isPictureSmall),
    [panes, areChosen, isPictureSmall],
  );
  useLayoutEffect(() => {
    const { style } = marker.current!.parentElement!;
    style.setProperty('--picture-height', `${pictureHeight}px`);
    style.setProperty('--consumer-rows', String(consumerRows));
  }, [pictureHeight, consumerRows]);
  return <template ref={marker} />;
}
