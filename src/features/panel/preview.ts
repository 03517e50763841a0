import { textLines } from '../../cluster/input-options';
import { OutgoingRecord } from '../../cluster/producer';
import type { EffectiveSetting, Forecast } from '../../cluster/system';
import { producersByJob, rawRecord } from '../../engine/applications';
import type { QueryContext } from '../../engine/query';
import type { Attachment } from '../../engine/scenario';
import { resolveTopic } from '../../engine/views/focus';
import { QueuedInput } from '../../shell/streams';
import { NotUtf8Error } from '../../shell/text-input';
import { fromHost, runApart, type Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { utf8 } from '../../wire/bytes';
import { checkDraft } from './check-draft';
import { argumentsOf, type Draft, keyRuleOf } from './draft';
import { optionsOf, parserFor, realCommandLines, runWithDraftFiles } from './dry-run';
import { type FieldInEffect, fieldsInEffect } from './in-effect';
import { FILE_LINES_SHOWN, LINE_BYTES_SHOWN, type PreviewLine, refused, type Tally } from './preview-lines';
import { openProducer } from './send';

export type { PreviewLine };

const PREVIEW_LINES = 2000;
const LINES_PER_SLICE = 30_000;

export interface Preview extends Tally {
  /** Errors are keyed by field, or by `other` if no single field causes them. Any error prevents a Send. */
  errors: Record<string, string>;
  isNotUtf8?: boolean;
  /** There is no real command for JSON records, because no real tool reads them. */
  realCommand?: { lines: string[]; differences: string[] };
  settings: readonly EffectiveSetting[];
  inEffect: Record<string, FieldInEffect>;
}

const NO_LINES: Tally = { lines: [], lineCount: 0, records: 0, problems: 0 };

function* tally(
  draft: Draft,
  attachment: Attachment | undefined,
  forecast: Forecast,
  context: QueryContext,
): Task<Tally> {
  const result: Tally = { ...NO_LINES, lines: [] };
  const bytes = attachment?.bytes ?? utf8(draft.text);
  const tag = context.palette.startDraft();
  if (draft.shape === 'raw') {
    const record = rawRecord(keyRuleOf(draft).key, bytes);
    const fate = forecast(record);
    const line = { text: record.value.toText(LINE_BYTES_SHOWN)!, key: tag(record.key) };
    if (typeof fate === 'string')
      return {
        lines: [{ ...line, problem: refused(fate) }],
        lineCount: 1,
        records: 1,
        problems: 1,
        firstProblem: fate,
      };
    return { lines: [{ ...line, partition: fate }], lineCount: 1, records: 1, problems: 0 };
  }

  const record = new OutgoingRecord();
  const parser = yield* parserFor(draft);
  const lines = textLines(QueuedInput.ofFile(bytes), attachment?.name ?? 'the records');
  const shownLines = attachment ? FILE_LINES_SHOWN : PREVIEW_LINES;
  const skipped = {
    short: `no “${draft.separator}”, skipped`,
    long: `it has no “${draft.separator}”, so it is skipped`,
  };
  function judge(): number | null | PreviewLine['problem'] {
    try {
      if (!parser.parse(lines.line, record)) return draft.shape === 'json' ? undefined : skipped;
      const fate = forecast(record);
      result.records++;
      return typeof fate === 'string' ? refused(fate) : fate;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { short: 'not a record', long: error.message };
    }
  }
  function tallySlice(): boolean {
    for (let left = LINES_PER_SLICE; left > 0; left--) {
      if (!lines.next()) return false;
      const recordsBefore = result.records;
      const fate = judge();
      const problem = typeof fate === 'object' && fate !== null ? fate : undefined;
      if (problem && result.problems++ === 0) result.firstProblem = `Line ${lines.lineNumber}: ${problem.long}`;
      if (lines.lineNumber > shownLines) continue;
      result.lines.push({
        text: attachment && lines.line.toText(LINE_BYTES_SHOWN)!,
        key: result.records > recordsBefore ? tag(record.key) : null,
        ...(problem ? { problem } : { partition: fate as number | null | undefined }),
      });
    }
    return true;
  }
  while (yield* lines.fill()) while (tallySlice()) yield* fromHost(context.letHostRun());
  return { ...result, lineCount: lines.lineNumber };
}

export async function previewOf(context: QueryContext, asked: Draft): Promise<Preview> {
  const { simulation, attachment } = context;
  const system = await context.system(asked.system);
  const { world } = simulation.machine;
  // The page may still name a topic of the scenario before. The preview is for the topic that Send would use.
  const draft = { ...asked, topic: resolveTopic(system, system.clusterIn(world), asked.topic) };
  const checked = await runWithDraftFiles(checkDraft(draft, system, world), draft, simulation);
  const { errors, sound, plan } = checked;
  const inEffect = await runWithDraftFiles(fieldsInEffect(checked, system, world), draft, simulation);
  const preview: Preview = { ...NO_LINES, errors, inEffect, settings: plan?.settings ?? [] };
  if (!plan) return preview;
  if (draft.shape !== 'json' && !draft.fields && sound === draft)
    preview.realCommand = realCommandLines(plan, draft, attachment);
  try {
    if (draft.fields ?? draft.fleet) {
      const { tallyWorkload } = await import('./draft-workload');
      const counting = tallyWorkload(sound, system, optionsOf(argumentsOf(sound, system), system), context);
      return { ...preview, ...(await runWithDraftFiles(counting, draft, simulation)) };
    }
    const running = openProducer(sound, system, simulation)?.[1];
    const forecast = plan.forecast(running && producersByJob.get(running.job));
    return { ...preview, ...(await runApart(tally(sound, await attachment?.load(), forecast, context))) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...preview, errors: { ...errors, records: error.message }, isNotUtf8: error instanceof NotUtf8Error };
  }
}
