// Makes a figure's film: it runs the script at each position of the knob, and reads the result from each run.

import { Palette } from '../../cluster/palette';
import { EXTENSIONS } from '../../engine/extensions';
import { DEFAULT_SEED } from '../../engine/scenario';
import { total } from '../../sim/total';
import { UserError } from '../../sim/user-error';
import { listed } from '../../sim/words';
import { utf8 } from '../../wire/bytes';
import { Span } from '../../wire/span';
import { DryRun } from '../lessons/dry-run';
import { type Fact, topicSizes, words } from '../lessons/facts';
import { type Block, LessonError } from '../lessons/lesson';
import { Template } from '../lessons/template';
import { Camera, type Exposure } from './camera';
import type { Lens } from './cast';
import { errorsOn, watchFailures } from './failures';
import type { Attributes, Figure, FigureRequest, Variant } from './figure';
import { DRAWINGS, type DrawingName, type Film, type FilmedLog, type Frame, type Take } from './film';
import { filledIn, type Inputs, inputsOf, isNumeric, withKnobFitted, withPositions } from './inputs';
import { type ParsedScripts, runWithoutParser, scriptOf } from './parsed-scripts';
import type { PreparedFigure } from './recordings';
import { resultOf } from './result';

const BEAT_MS = 1100;
/** One more record that a reader processes needs no time to take in. */
const RECORD_BEAT_MS = 550;
/** A step with a new sentence stays long enough to read it. */
const READING_MS_A_CHARACTER = 32;
const LONGEST_HOLD_MS = 3000;

/** These drawings have a row for every partition. */
const MAX_PARTITIONS: Partial<Record<DrawingName, number>> = { group: 12, replicas: 1, readers: 1, batches: 1, log: 1 };

class TooManyPartitions extends UserError {
  constructor(count: number, most: number) {
    super(`The topic reaches ${count} partitions, and this drawing has room for ${most}. Use ${count - most} fewer.`);
  }
}

const hasConsumers = ({ members, reading }: Exposure): boolean => Boolean((members ?? reading?.readers)?.length);

function timed(exposures: Exposure[], slowdown: number | undefined): Partial<Frame>[] {
  return exposures.map(({ caption, ...exposure }, index) => {
    const next = exposures[index + 1];
    const isNews = caption !== exposures[index - 1]?.caption;
    const beatMs = exposure.reading && !isNews ? RECORD_BEAT_MS : BEAT_MS;
    const stepMs = Math.max(beatMs, isNews ? caption.length * READING_MS_A_CHARACTER : 0);
    const holdMs = next && slowdown ? Math.round((next.at - exposure.at) * slowdown) : stepMs;
    return {
      ...exposure,
      ...(isNews && { caption }),
      holdMs: next ? Math.min(holdMs, LONGEST_HOLD_MS) : LONGEST_HOLD_MS,
    };
  });
}

/** Some drawings show how the run ended, and not how it went. */
async function endingOf(drawing: DrawingName, { topic }: Camera): Promise<Partial<Take>> {
  if (drawing === 'sizes') return { sizes: topicSizes(topic!.cluster), frames: [{ holdMs: LONGEST_HOLD_MS }] };
  if (drawing !== 'bytes') return {};
  const [entry] = topic!.partitions.flatMap(({ lastLeader }) => lastLeader.log.entries);
  if (!entry) throw new UserError('The commands store no batch, so there are no bytes to draw.');
  const { batchFields, recordFields } = await import('../explain/anatomy');
  const { packed } = entry;
  const records = Array.from({ length: packed.codec.name === 'none' ? Math.min(packed.count, 20) : 0 }, (_, at) => at);
  const fields = [...batchFields(entry), ...records.flatMap((index) => recordFields(packed, index))];
  return { fields, frames: fields.map(() => ({ holdMs: 1.5 * BEAT_MS })) };
}

async function takeAt(
  position: number,
  variant: Variant,
  inputs: Inputs,
  lens: Lens,
  parsed: ParsedScripts,
): Promise<Take> {
  const { drawing, slowdown } = variant;
  const knob = variant.knob?.items[position];
  const { line } = variant.blocks[0]!;
  const definitions: Block = { text: scriptOf(inputs.definitions), line, isEditable: false, mayFail: false };
  const setup = [definitions, ...filledIn(variant.setup, knob?.text ?? '')];
  const blocks = filledIn(variant.blocks, knob?.text ?? '');
  const textsOf = (some: Block[]): string[] => some.map(({ text }) => text);

  const run = new DryRun({ seed: DEFAULT_SEED, steps: [] }, line, async () => {});
  const { simulation } = run;
  runWithoutParser(simulation, parsed, inputs.definitions, textsOf([...setup.slice(1), ...blocks]));
  const requireNoFailure = watchFailures(simulation, [...setup, ...blocks]);
  await run.play(textsOf(setup));
  const isSetUpClean = errorsOn(simulation).length === 0;
  const camera = new Camera(
    simulation,
    DRAWINGS[drawing],
    lens,
    ['replicas', 'readers'].includes(drawing) && !slowdown,
    drawing === 'readers' ? new (await import('./reading')).ReadingCamera() : undefined,
  );
  const startMs = simulation.now;
  camera.look();
  // The drawing `keys` compares before with after, so it needs nothing in between.
  await run.play(textsOf(blocks), () => drawing !== 'keys' && !simulation.isMidInstant && camera.look());
  camera.finish();
  await requireNoFailure(isSetUpClean && blocks.every(({ mayFail }) => mayFail));

  const { topic, cast } = camera;
  if (!topic) throw new LessonError(line, 'the commands make no topic, so there is nothing to draw.');
  if (DRAWINGS[drawing].length > 0 && cast.records.length === 0)
    throw new LessonError(line, 'the commands send no record, so there is nothing to draw.');
  if ((drawing === 'group' || drawing === 'readers') && !camera.exposures.some(hasConsumers))
    throw new LessonError(line, `the drawing "${drawing}" shows a consumer group, and the commands start none.`);
  const most = MAX_PARTITIONS[drawing] ?? Infinity;
  if (topic.partitions.length > most) throw new TooManyPartitions(topic.partitions.length, most);
  const given = new Map<string, Fact>(Object.entries(inputs.values).map(([name, value]) => [`$${name}`, words(value)]));
  if (knob) given.set('knob', words(knob.label));
  const isStory = drawing === 'replicas' && !slowdown;
  const exposures = isStory ? (await import('./replica-story')).retold(camera.exposures, cast) : camera.exposures;
  return {
    result: await resultOf(variant, new Template([run], 0, given)),
    script: textsOf([...setup, ...blocks]).join('\n'),
    // The drawing `sizes` shows only how the run ends, and playing it would turn the page from topic to topic.
    startMs: drawing === 'sizes' ? simulation.now : startMs,
    records: cast.records,
    entries: cast.entries.items,
    messages: cast.messages.items,
    frames: timed(exposures, slowdown),
    ...(await endingOf(drawing, camera)),
  };
}

function variantFor({ variants }: Figure, { system }: Attributes): Variant {
  const found = variants.find((variant) => system === undefined || variant.system === system.trim().toLowerCase());
  if (!found)
    throw new UserError(`This figure has no system "${system}". It has ${listed(variants.map((one) => one.system))}.`);
  return found;
}

async function figureFor(request: FigureRequest): Promise<Figure> {
  if ('source' in request) return (await import('./parse')).parseFigure(request.source);
  return (await import('./catalogue')).builtInFigure(request.id);
}

/** The drawing `partitions` packs the user's records together. The others leave a place for every offset. */
function longestLogIn(take: Take, drawing: DrawingName): number {
  const lengthOf = ({ entries, leo }: FilmedLog): number =>
    drawing === 'partitions' ? total(entries, (entry) => take.entries[entry]!.records.length) : leo;
  return Math.max(1, ...take.frames.flatMap(({ logs = [] }) => logs.map(lengthOf)));
}

/** Throws a `UserError` that names the cause, if the figure or an attribute has a mistake. */
export async function shoot(request: FigureRequest, prepared?: PreparedFigure): Promise<Film> {
  const { figure, parsed } = prepared ?? { figure: await figureFor(request), parsed: [] };
  const variant = withKnobFitted(
    withPositions(variantFor(figure, request.attributes), request.attributes),
    request.attributes,
  );
  const { system, drawing, description, slowdown, field, knob, start } = variant;
  const inputs = inputsOf(variant, request.attributes);
  const extensions = EXTENSIONS[system];
  const [hashers, rules] = await Promise.all([extensions.keyHashers(), extensions.figures?.()]);
  if (drawing === 'store' && !rules) throw new UserError(`The drawing "store" needs a store, and ${system} has none.`);
  const palette = new Palette();
  // The key that the figure is about gets the first colour, whatever it is.
  if (inputs.values.key !== undefined) palette.tag(Span.of(utf8(inputs.values.key)));
  const takes: Take[] = [];
  const count = knob?.items.length ?? 1;
  const take = (position: number) => takeAt(position, variant, inputs, { palette, hashers, rules }, parsed);
  try {
    while (takes.length < count) takes.push(await take(takes.length));
  } catch (error) {
    // A knob may add partitions, so the error of its last position tells the author how many are too many.
    if (error instanceof TooManyPartitions) await take(count - 1);
    throw error;
  }
  const input = field?.text.toLowerCase() ?? '';
  const labels = knob?.items.map(({ label }) => label) ?? [];
  return {
    title: figure.title,
    description,
    system,
    drawing,
    subject: inputs.values.key,
    isPaced: slowdown !== undefined,
    field: field && { label: field.text, input, value: inputs.values[input]! },
    knob: knob && {
      title: knob.title.text,
      labels,
      values: knob.items.map(({ text }) => text),
      isNumeric: isNumeric(knob),
      start: start ? labels.indexOf(start.text) : 0,
    },
    longestLog: Math.max(...takes.map((take) => longestLogIn(take, drawing))),
    mostPartitions: Math.max(
      1,
      ...takes.map(({ frames }) => (frames.findLast(({ logs }) => logs)?.logs?.at(-1)?.partition ?? 0) + 1),
    ),
    takes: takes.map((take) => JSON.stringify(take)),
  };
}
