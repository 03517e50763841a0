import { fromHost } from '../../sim/task';
import { listingsOf } from '../codegen';
import type { Draft } from '../panel/draft';
import { answerPatiently } from '../patience';
import type { QueryContext } from '../query';

export default function code(context: QueryContext, draft: Draft) {
  return answerPatiently(
    context,
    function* () {
      const system = yield* fromHost(context.system(draft.system));
      return { listings: yield* listingsOf(draft, system, context.simulation.machine.world, context.attachment) };
    },
    draft,
  );
}
