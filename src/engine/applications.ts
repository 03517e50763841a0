import type { Producer } from '../cluster/producer';
import type { Job } from '../shell/job';

/** The producer of each `lab produce`, so that the page can show the state of the one it started. */
export const producersByJob = new WeakMap<Job, Producer>();
