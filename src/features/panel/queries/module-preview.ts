// Shows what the panel's SmartModule would make of its first records.

import type { QueryContext } from '../../../engine/query';
import type { ProducerOptions } from '../../../fluvio/producer/settings';
import { type Preview, previewModule } from '../../../fluvio/smartmodules/preview';
import { MisuseError } from '../../../shell/arguments';
import { NAME_AND_VALUE } from '../../../shell/options';
import { runApart } from '../../../sim/task';
import { UserError } from '../../../sim/user-error';
import { argumentsOf, type Draft } from '../draft';
import { optionsOf, runWithDraftFiles } from '../dry-run';
import { firstRecords } from '../first-records';

const RECORDS_SHOWN = 10;

export default async function modulePreview(context: QueryContext, draft: Draft): Promise<Preview> {
  const system = await context.system('fluvio');
  try {
    const options = optionsOf(argumentsOf(draft, system), system) as unknown as ProducerOptions;
    const name = options.smartmodulePath!;
    const bytes = await runWithDraftFiles(context.simulation.machine.files.read(name), draft, context.simulation);
    const records = await runApart(firstRecords(draft, context.attachment, RECORDS_SHOWN));
    const texts = records.map(({ key, value }) => ({ key: key.toText(), value: value.toText() ?? '' }));
    return await previewModule({ name, bytes }, texts, {
      ...options,
      params: options.params.map(NAME_AND_VALUE.parse),
    });
  } catch (error) {
    if (error instanceof MisuseError) return { rows: [], error: 'Correct the settings in the producer panel first.' };
    if (error instanceof UserError) return { rows: [], error: error.message };
    throw error;
  }
}
