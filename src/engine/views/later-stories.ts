// The tellers of the leading sentence that a first Send does not need, the most important first.
import * as short from './story-of-short-runs';
import * as traffic from './story-of-traffic';
import * as trouble from './story-of-trouble';

/** These are asked before the teller of records that are on their way. */
export const URGENT = [
  trouble.internalTopic,
  trouble.loss,
  trouble.duplicate,
  trouble.reordering,
  trouble.noLeader,
  trouble.stuckHw,
  trouble.groupTrouble,
  trouble.repeatedCopy,
  trouble.transactionNews,
  trouble.abandonment,
  trouble.batchOutcome,
  trouble.news,
  traffic.staleProducer,
  traffic.steadyTraffic,
];

/** These are asked only when no record is on its way. */
export const QUIET = [
  trouble.openTransaction,
  trouble.slowMember,
  short.unsent,
  traffic.movedKeys,
  trouble.housekeeping,
  trouble.realTraffic,
  trouble.idleMember,
  traffic.splitKey,
  short.oneRecordEach,
  traffic.batchesOfOneLog,
];
