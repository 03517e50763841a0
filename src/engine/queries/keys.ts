import { pageKeys } from '../keys/page-file';
import type { KeySource } from '../keys/read-keys';
import { type KeyQuestion, reportOn } from '../keys/report';
import { answerPatiently } from '../patience';
import type { QueryContext } from '../query';

export default function keys(context: QueryContext, question: KeyQuestion & { text: string; source: KeySource }) {
  return answerPatiently(context, function* (pause) {
    const read = yield* pageKeys(context, question.text, question.source, pause);
    return { ...(yield* reportOn(read, question, pause)), notes: read.notes };
  });
}
