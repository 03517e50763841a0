// Reports each feature's time divided by that of a plain job on the same input, so lower is better.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { keyedLines, linesOf } from './inputs.mjs';
import { createTopic, produce, run, sending, VENICE_STORE, veniceWrites } from './lab.mjs';
import { byTheWall, milliseconds, report, sideBySide } from './measure.mjs';
import { withSite } from './page.mjs';

const COUNT = 100_000;
const SERIALIZERS = {
  Avro: 'KafkaAvroSerializer --value-schema order.avsc',
  'JSON Schema': 'json.KafkaJsonSchemaSerializer --value-schema order.schema.json',
  Protobuf: 'protobuf.KafkaProtobufSerializer --value-schema order.proto',
};
const MODULES = {
  WebAssembly: '--smartmodule-path fluvio_smartmodule_map.wasm',
  JavaScript: '--smartmodule-path mask_digits.js',
  Jolt: `--transform '{"uses":"infinyon/jolt@0.4.1","with":{"spec":[{"operation":"default","spec":{"source":"test"}}]}}'`,
};

async function compare(what, job, baseline) {
  const times = await sideBySide({ job, baseline });
  report(what, times.job / times.baseline, {}, `${milliseconds(times.job)} and ${milliseconds(times.baseline)}`);
}

const script = (setUp, timed, input) => () => run(setUp, timed, input);
const linesIn = ({ bytes }) => new TextDecoder().decode(bytes).trimEnd().split('\n');

function countKeys(input) {
  const counts = new Map();
  for (const line of linesIn(input)) {
    const key = line.split(',')[1];
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
}

export async function features() {
  const csv = linesOf(1_000_000, (index) =>
    index === 0 ? 'id,user,note' : `${index},user-${(index * 7919) % 300_007},some words`,
  );
  await compare(
    'key analysis of 1M CSV rows / split and count in a Map',
    script('', 'lab keys -f input --column user --partitions 12', csv),
    () => countKeys(csv),
  );

  const orders = linesOf(
    COUNT,
    (index) => `user-${index % 5000}:{"id":${index},"item":"item ${index % 977}","quantity":${1 + (index % 9)}}`,
  );
  const rewriteJson = () =>
    linesIn(orders).map((line) => JSON.stringify(JSON.parse(line.slice(line.indexOf(':') + 1))));
  for (const [name, flags] of Object.entries(SERIALIZERS)) {
    const settings = `-X schema.registry.url=http://localhost:8081 -X value.serializer=io.confluent.kafka.serializers.${flags}`;
    await compare(
      `send through ${name} / JSON.parse and stringify`,
      sending('kafka', orders, { flags: settings }),
      rewriteJson,
    );
  }

  const input = keyedLines({ count: COUNT });
  for (const [name, flags] of Object.entries(MODULES)) {
    await compare(
      `send through a ${name} SmartModule / a plain send`,
      sending('fluvio', input, { flags }),
      sending('fluvio', input),
    );
  }
  const sweep = script(
    `${createTopic('kafka')}\n${produce('kafka')}`,
    'lab compare kafka t --vary linger=0,20,100',
    input,
  );
  const oneSend = sending('kafka', input);
  await compare('a comparison of four runs / four plain sends', sweep, async () => ({
    seconds: 4 * (await oneSend()).seconds,
  }));

  const writes = veniceWrites(COUNT / 5, COUNT / 50);
  await compare(
    'Venice writes merged in two regions / the lines sent to Kafka',
    script(VENICE_STORE, 'lab produce venice s --json -f input; sleep 1', writes),
    script(createTopic('kafka'), `lab produce kafka t -f input`, writes),
  );

  const node = (args, input) => byTheWall(() => execFileSync(process.execPath, args, { input }));
  await compare(
    "a one-line script's whole run / node -e 0",
    node(['dist/node/cli.js', 'run', '-'], 'fluvio topic create t'),
    node(['-e', '0']),
  );
}

/** Measures the seconds from a change to the typed records until the Send button shows their count. */
const timePreview = (page, lineCount) =>
  page.getByRole('textbox', { name: 'Records' }).evaluate(async (field, lineCount) => {
    async function type(count) {
      const text = Array.from({ length: count }, (_, index) => `user-${index}:event ${index}`).join('\n');
      Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, 'value').set.call(field, text);
      const startedAt = performance.now();
      field.dispatchEvent(new Event('input', { bubbles: true }));
      const button = document.querySelector('.send-bar button');
      while (!button.textContent.includes(` ${count.toLocaleString('en-US')} `))
        await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return { seconds: (performance.now() - startedAt) / 1000 };
    }
    await type(lineCount - 1);
    return type(lineCount);
  }, lineCount);

export const pageFeatures = () =>
  withSite(async ({ address, browser, folder }) => {
    const opening = (url, text) =>
      byTheWall(async () => {
        const page = await browser.newPage({ serviceWorkers: 'block' });
        await page.goto(url);
        await page.waitForFunction((wanted) => document.body.textContent.includes(wanted), text);
        await page.close();
      });
    const script = join(folder, 'keyed.sh');
    writeFileSync(script, 'fluvio topic create t -p 5\nfluvio produce t --key-separator : -f records.txt');
    const link = `${execFileSync(process.execPath, ['dist/node/cli.js', 'link', script, '--base', address])}`.trim();
    await compare('opening a link / opening the page', opening(link, '10 stored'), opening(address, 'Send 10 records'));

    const page = await browser.newPage();
    await page.goto(address);
    await page.getByRole('button', { name: 'Send 10 records' }).waitFor();
    await compare(
      'the preview after a keystroke, 2,000 lines / 20 lines',
      () => timePreview(page, 2000),
      () => timePreview(page, 20),
    );
  });
