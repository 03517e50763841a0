import { useEffect, useRef, useState } from 'react';
import type { WorkloadAnswer } from '../../features/analyse/queries/workload';
import type { Draft } from '../../features/panel/draft';
import { editRecords } from '../document/changes';
import { recordsOf, typedRecordsOf } from '../document/document';
import { apply, ask, session, useDocument, useView } from '../lab';

export interface Workload {
  /** The latest answer, which is about earlier records until `isCurrent`. */
  answer: WorkloadAnswer | undefined;
  isCurrent: boolean;
  /** Changes whenever the records, the settings or the scenario do, which is a reason to ask every question again. */
  revision: string;
  /** Changes only with the records and how they are read. */
  subject: string;
  isCancelled: boolean;
  setCancelled(isCancelled: boolean): void;
}

/** Reads the producer panel's records, a part at a time. */
export function useWorkload(draft: Draft): Workload {
  const file = useDocument((document) => recordsOf(document).attachment);
  const fileId = file && `${file.bytes.id} ${file.encoding}`;
  const scene = useView(({ status, cluster }) =>
    status.isSeeking ? '' : `${status.revision} ${cluster.topics.length}`,
  );
  const revision = JSON.stringify([draft, fileId, scene]);
  const subject = JSON.stringify([fileId, draft.system, draft.fields]);
  const [latest, setLatest] = useState<{ revision: string; answer: WorkloadAnswer }>();
  const [cancelled, setCancelled] = useState<string>();
  const isCancelled = cancelled === subject;
  const settledFile = useRef(fileId);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the revision stands for the draft and the file
  useEffect(() => {
    let isWanted = !isCancelled;
    /** A guess is taken unasked for a file that was opened here, or for which the user has made no choice of keys. */
    function takesGuess({ guess }: WorkloadAnswer): boolean {
      const { keyMode, shape = 'lines' } = typedRecordsOf(session.document);
      const isOpen = fileId !== settledFile.current || (keyMode === undefined && shape === 'lines');
      settledFile.current = fileId;
      if (!guess || !file || (draft.fields ? draft.fields.isFinal !== false : !isOpen)) return false;
      apply({ apply: editRecords({ fields: guess }).apply });
      return true;
    }
    async function read(): Promise<void> {
      while (isWanted) {
        const answer = await ask('workload', draft);
        if (!answer || !isWanted || takesGuess(answer)) return;
        setLatest({ revision, answer });
        if (answer.progress === undefined) return;
      }
    }
    void read();
    return () => {
      isWanted = false;
    };
  }, [revision, isCancelled]);

  return {
    answer: latest?.answer,
    isCurrent: latest?.revision === revision && latest.answer.progress === undefined,
    revision,
    subject,
    isCancelled,
    setCancelled: (cancels) => setCancelled(cancels ? subject : undefined),
  };
}
