import { useEffect, useState } from 'react';
import type { Query } from '../engine/query';
import { ask } from './lab';

/** A query's latest answer. It is asked again when the question or `revision` changes. */
export function useAnswer<Asked extends Query>(
  name: string,
  question: Parameters<Asked>[1] | undefined,
  revision?: unknown,
) {
  const [answer, setAnswer] = useState<Awaited<ReturnType<Asked>>>();
  const asked = JSON.stringify(question);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new revision is a reason to ask again
  useEffect(() => {
    if (asked === undefined) return setAnswer(undefined);
    let isWanted = true;
    void ask<Asked>(name, JSON.parse(asked)).then((given) => {
      if (isWanted && given !== undefined) setAnswer(given);
    });
    return () => {
      isWanted = false;
    };
  }, [name, asked, revision]);
  return answer;
}
