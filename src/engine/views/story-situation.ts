// What the tellers of the leading sentence have to go on.
import type { Batch } from '../../cluster/batch';
import type { Happening } from '../../cluster/journal';
import type { System } from '../../cluster/system';
import type { Topic } from '../../cluster/topic';
import type { CellReader } from './cells';
import type { GroupView, Lane, ProducerView } from './flow-view';

/** While records keep coming, a piece of news leads for this much virtual time. */
export const NEWS_MS = 10_000;

export interface StorySources {
  topic: Topic;
  system: System;
  reader: CellReader;
  /** A first Send needs none of these tellers, so they are loaded once anything else has happened. */
  laterStories: typeof import('./later-stories') | undefined;
  lanes: readonly Lane[];
  producers: readonly ProducerView[];
  groups: readonly GroupView[];
  /** Each partition's last batch, newest first. */
  latest: readonly Batch[];
}

export interface Situation extends StorySources {
  /** When the latest Send, or the latest producer, began. */
  beganAt: number;
  /** When the latest step was taken. */
  actedAt: number;
  /** The journal's lines about this topic or its whole cluster, oldest first. */
  happenings: readonly Happening[];
  /** Whether a happening is still news, which it is until more is sent or the topic grows. */
  isFresh(happening: Pick<Happening, 'id' | 'time'>): boolean;
}

/** A line of the journal, with its partition where the topic has several. An error's Java package would fill the line. */
export const worded = ({ partition, sentence }: Happening): string =>
  `${partition && partition.topic.partitions.length > 1 ? `P${partition.index}: ` : ''}${sentence().replace(/org\.apache[\w.]+\.|\bError: /g, '')}`;
