import { UserError } from '../../sim/user-error';
import { pageFile } from '../keys/page-file';
import { type KeyChoices, keyChoices } from '../keys/read-keys';
import type { QueryContext } from '../query';

export default function choices(context: QueryContext, question: { text: string; separator: string }): KeyChoices {
  try {
    return keyChoices(pageFile(context, question.text), question.separator);
  } catch (error) {
    // What only looked like JSON can still be read as lines.
    if (error instanceof UserError) return { columns: [], fields: [], likely: {} };
    throw error;
  }
}
