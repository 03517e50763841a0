// Each statement of Venice's Online Producer page, shown to be true or false.
import { readFile } from 'node:fs/promises';
import { ACTIVE_ACTIVE, storeScript } from '../src/testing/venice-scripts';
import { expectAccessible } from './axe';
import { test as base, expect } from './playground';

const EMPTY = '"skills": [], "scores": {}';
const member = (company, number) => `{"company": "${company}", "number": ${number}, ${EMPTY}}`;

const test = base.extend({
  venice: async ({ lab, page }, use) => {
    await lab.open('?system=venice');
    await lab.show('Details');
    const atRest = () => expect(page.getByText('at rest', { exact: true })).toBeVisible();
    await use({
      value: lab.consumer.getByRole('status', { name: 'Value' }),
      writes: lab.details.getByRole('list', { name: 'Latest writes' }).getByRole('listitem'),
      refusal: lab.producer.getByRole('alert'),
      async send(...writes) {
        await lab.records.fill(writes.map((write) => JSON.stringify({ key: 'alice', ...write })).join('\n'));
        await expect(lab.producer.locator('.destination')).toHaveCount(writes.length);
        await lab.sendButton.click();
      },
      async reshape(regions, like = 'docs') {
        await lab.more('Change the cluster');
        await lab.dialog.getByLabel('Regions').fill(String(regions));
        await lab.dialog.getByRole('combobox').selectOption(like);
        await lab.press('Replay on this cluster');
        await lab.press('Dismiss');
        await atRest();
      },
      async turnOff(name) {
        await lab.unfold('Store settings');
        await page.getByRole('checkbox', { name }).click();
        await expect(page.getByRole('checkbox', { name })).not.toBeChecked();
      },
    });
  },
});

test('put, update and delete reach the store and both topics', async ({ lab, venice }) => {
  await expect(lab.producer.locator('.destination')).toHaveText([1, 0, 1, 1, 0].map((n) => `P${n}`));
  await lab.send();
  await expect(venice.value).toHaveText('{"company": "LinkedIn", "number": 10, "skills": ["go"], "scores": {}}');
  await expect(lab.consumer.getByRole('row', { name: 'carol' })).toContainText('no value');
  await expect(lab.column('leo', 'demo_rt')).toHaveText(['3', '4', '0']);
  await lab.pick('What to list', 'Real-time topic');
  await expect(lab.consumer.getByRole('row', { name: 'update' })).toHaveCount(2);
  await lab.pick('What to list', 'Version topic');
  await expect(lab.consumer.getByRole('row', { name: /alice.*put/ })).toHaveCount(3);
  await lab.press('Get');
  await expect(lab.output).toContainText('value={"company": "LinkedIn"');
});

test('true: a write that succeeded is durable, and only eventually readable', async ({ lab, venice }) => {
  await lab.menu('Region 0', 'Pause its ingestion');
  await venice.send({ value: { company: 'Acme' } });
  await expect(lab.flow).toContainText("alice's put is durable, but not yet readable: ingestion is paused.");
  await lab.expectLedger({ acked: 1 });
  await expect(venice.value).toHaveText('null');
  await lab.menu('Region 0', 'Stop');
  await lab.menu('Region 0', 'Start');
  await lab.menu('Region 0', 'Pause its ingestion');
  await expect(venice.value).toHaveText(member('Acme', 0));
});

for (const [prerequisite, refusal] of Object.entries({
  'Writes are enabled': 'Write operations to the store are disabled.',
  'The store is hybrid': 'Online writes are only supported for hybrid stores.',
  'It has a current version': "Store doesn't have an active version.",
  'That version is hybrid': 'a current version capable of receiving hybrid writes',
  'Its replication policy fits': 'or NON_AGGREGATE data replication policy',
  'Its partitioner is known': 'ClassNotFoundException: com.example.MyPartitioner',
})) {
  test(`true, as a prerequisite: ${prerequisite}`, async ({ lab, venice }) => {
    await venice.send({ value: { number: 1 } });
    await lab.unfold('Prerequisites');
    await lab.press(`Break: ${prerequisite}`);
    await venice.send({ value: { number: 2 } });
    await expect(venice.refusal).toContainText(refusal);
    await lab.press(`Mend: ${prerequisite}`);
    await expect(lab.producer).toContainText('6 of 6 met');
    await expect(venice.value).toHaveText(member('', 1));
    await lab.send();
    await expect(venice.value).toHaveText(member('', 2));
  });
}

test("false in today's code: the replication policy is checked", async ({ lab, venice }) => {
  await venice.reshape(1, 'current');
  await lab.unfold('Prerequisites');
  await lab.press('Break: Its replication policy fits');
  await expect(lab.producer).toContainText('no longer checks');
  await venice.send({ value: { number: 1 } });
  await expect(venice.value).toHaveText(member('', 1));
});

test('true: a logical timestamp applies a write, drops it, or applies it to older fields', async ({ lab, venice }) => {
  await lab.load('Samples');
  await lab.dialog.getByRole('button', { name: 'Late writes' }).click();
  await lab.press('Send 4 writes');
  await expect(venice.value).toHaveText(member('Globex', 3));
  await expect(venice.writes).toHaveText([
    /Partly applied.*number: older than 400/,
    /Won/,
    /Lost.*older than 200/,
    /Won/,
  ]);
  await expect(lab.details.getByRole('row', { name: 'company' })).toContainText('"Globex" @300');
});

test('true: without a timestamp, the time of producing is used', async ({ venice }) => {
  const [yesterday, tomorrow] = [Date.UTC(2025, 11, 31), Date.UTC(2026, 0, 2)];
  await venice.send(
    { value: { number: 1 }, timestamp: yesterday },
    { value: { number: 2 } },
    { value: { number: 3 }, timestamp: tomorrow },
    { value: { number: 4 } },
  );
  await expect(venice.writes).toHaveText([/sent at.*Lost/, /Won/, /sent at.*Won/, /Won/]);
});

test('false without active-active: timestamps resolve conflicts', async ({ lab, venice }) => {
  await venice.turnOff('Active-active');
  await venice.send({ value: { number: 1 }, timestamp: 200 }, { value: { number: 2 }, timestamp: 100 });
  await expect(venice.value).toHaveText(member('', 2));
  await expect(lab.details).toContainText('timestamps have no effect');
});

test('regions differ while they are cut apart, and then agree', async ({ lab, venice }) => {
  await venice.reshape(2);
  await lab.menu('Region 1', 'Cut its links');
  await venice.send({ value: { number: 1 }, timestamp: 200 });
  await lab.pick('Region', '1');
  await venice.send({ value: { number: 2 }, timestamp: 100 });
  const numbers = lab.details.getByRole('row', { name: 'number' }).getByRole('cell');
  await expect(numbers).toHaveText(['number', '1 @200', '2 @100']);
  await lab.menu('Region 1', 'Cut its links');
  await expect(numbers).toHaveText(['number', '1 @200']);
  await expect(venice.writes.first()).toHaveText(/Lost in region 0.*Won in region 1/);
});

test("the document's update is built from the schema's fields, and a misfit is refused", async ({ lab, venice }) => {
  await lab.press('Build a write');
  await lab.set('company', 'LinkedIn');
  await lab.set('number', 'ten');
  await lab.press('Send this write');
  await expect(lab.dialog.getByRole('alert')).toContainText('field number must be of type long');
  await lab.expectLedger({ sent: 0 });
  await lab.set('number', 10);
  await lab.pick('How to change scores', 'add');
  await lab.set('scores', 'chess: 7');
  await lab.press('Send this write');
  await expect(venice.value).toHaveText('{"company": "LinkedIn", "number": 10, "skills": [], "scores": {"chess": 7}}');
});

test('an update needs write compute', async ({ lab, venice }) => {
  await venice.turnOff('Write compute');
  await expect(lab.producer).toContainText('Line 3: Write operation failed: Update schema not found.');
});

for (const [like, threads, tookMs] of [
  ['docs', '10', 4],
  ['docs', '1', 40],
  ['current', '1', 2],
]) {
  test(`${like === 'docs'} with --like ${like}: thread.num=${threads} limits the writes in flight`, async ({
    lab,
    venice,
  }) => {
    await venice.reshape(1, like);
    await lab.unfold('Producer settings');
    await lab.set('Threads', threads);
    await lab.load('Samples');
    await lab.dialog.getByRole('button', { name: 'A race' }).click();
    await lab.press('Send 20 writes');
    await lab.expectLedger({ acked: 20 });
    const sentAt = (await venice.writes.allTextContents()).map((text) => Number(/sent at 00:00\.(\d+)/.exec(text)[1]));
    // A round trip takes 2 ms.
    expect(Math.max(...sentAt) - Math.min(...sentAt) + 2).toBe(tookMs);
  });
}

test('true: the schema cache is refreshed every 300 seconds', async ({ lab, venice }) => {
  const moveToOslo = { operation: 'update', value: { city: 'Oslo' } };
  await venice.send({ value: { number: 1 } });
  await lab.unfold('Store settings');
  await lab.press('View or add');
  await lab.press('Register');
  await expect(lab.dialog).toBeHidden();
  await lab.type('sleep 299');
  await expect(lab.clock).toContainText('04:59');
  await venice.send(moveToOslo);
  await expect(lab.output).toContainText("Field 'city' does not exist");
  await lab.type('sleep 1');
  await expect(lab.clock).toContainText('05:00');
  await venice.send(moveToOslo);
  await expect(venice.value).toContainText('"city": "Oslo"');
});

test('a new store keeps its dialog open until its schemas are valid', async ({ lab, venice }) => {
  await lab.press('New store');
  await lab.dialog.getByRole('textbox', { name: 'Name' }).fill('notes');
  await lab.dialog.getByLabel('Value schema').fill('"strng"');
  await lab.press('Create');
  await expect(lab.dialog.getByRole('alert')).toContainText('no type named "strng"');
  await lab.dialog.getByLabel('Value schema').fill('"string"');
  await lab.press('Create');
  await expect(lab.producer.getByRole('combobox', { name: 'Store' })).toHaveValue('notes');
  await venice.send({ value: '<b>hello</b>' });
  await expect(venice.value).toHaveText('<b>hello</b>');
});

test('a Details tab that Venice lacks gives way to Key', async ({ lab }) => {
  await lab.open();
  await lab.choose('Charts');
  await lab.choose('Venice');
  await expect(lab.details.getByRole('radio', { name: 'Key' })).toBeChecked();
});

const picture = (lab) => lab.flow.locator('svg.drawing');

test("a region's faults show on it, and each is undone alone, by keyboard too", async ({ lab, page, venice }) => {
  await venice.reshape(3);
  await lab.menu('Region 1', 'Slow its links');
  await lab.menu('Region 1', 'Cut its links');
  await expect(picture(lab)).toContainText('Region 1: cut off, links slowed by 2.0 s');
  await venice.send({ value: { number: 1 } });
  await expect(lab.flow).toContainText(
    "alice's put is durable, but not yet readable in region 1: region 1 is cut off.",
  );
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Region 1 menu' }).press('Enter');
  await page.getByRole('menuitemcheckbox', { name: 'Cut its links', checked: true }).press('Enter');
  await expect(picture(lab)).toContainText('Region 1: links slowed by 2.0 s');
  await expect(lab.flow).toContainText("alice's put is readable");
});

test('a write keeps its label on its way, and a click on it opens its verdict', async ({ lab, page, venice }) => {
  await lab.press('Pause');
  await venice.send({ value: { number: 1 }, timestamp: 200 }, { value: { number: 2 }, timestamp: 100 });
  for (const kind of ['request', 'ingest', 'follow']) {
    const travelling = picture(lab).locator(`.flight.${kind} .cell text`).first();
    await expect(async () => {
      if (!(await travelling.isVisible())) await lab.press('Step');
      await expect(travelling).toHaveText('al', { timeout: 700 });
    }).toPass();
  }
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(lab.flow).toContainText("alice's put succeeded, but lost its conflict");
  await picture(lab).locator('[data-fate=ignored]').click();
  await expect(venice.writes.first()).toContainText('older than 200');
});

test('1,000 partitions in 3 regions are summarised, and the export names the regions', async ({
  lab,
  page,
  venice,
}) => {
  await venice.reshape(3);
  await lab.type(storeScript({ flags: `${ACTIVE_ACTIVE} --partition-count 1000` }).replaceAll('\n', '; '));
  await lab.pick('Store', 's');
  await lab.press('Terminal');
  await venice.send({ value: { number: 1 } });
  await expect(picture(lab)).toContainText(/\d of 1,000 partitions/);
  await expect(picture(lab).locator('[data-fate=readable]')).toHaveCount(1);
  await lab.press('Share');
  await lab.choose('Export');
  const downloading = page.waitForEvent('download');
  await lab.dialog.getByRole('button', { name: /SVG/ }).click();
  expect(await readFile(await (await downloading).path(), 'utf8')).toMatch(/>Region 0<.*>Region 2</s);
  await page.keyboard.press('Escape');
  await page.getByRole('slider', { name: 'Partitions shown' }).press('End');
  await expect(picture(lab)).toContainText('P999');
});

test("a figure's store of plain text opens with samples that fit it", async ({ lab, page }) => {
  await page.goto('figure.html?figure=venice-read');
  await page.goto(await page.getByRole('link').getAttribute('href'));
  await expect(page.getByText('at rest', { exact: true })).toBeVisible();
  await expect(lab.producer.locator('.destination')).toHaveText(['P0', 'P0', 'P0']);
  await lab.sendButton.click();
  await expect(lab.consumer.getByRole('status', { name: 'Value' })).toHaveText('Initech');
});

test('samples with fields cannot be sent to a store of plain text, and others are offered', async ({ lab, page }) => {
  await page.goto('figure.html?figure=venice-read');
  await page.goto((await page.getByRole('link').getAttribute('href')).replace('&panel', ''));
  await expect(lab.producer).toContainText('this store holds plain text');
  await expect(lab.producer.locator('.error')).toHaveCount(0);
  await expect(lab.sendButton).toBeDisabled();
  await lab.press('Use samples that fit');
  await expect(lab.sendButton).toBeEnabled();
});

test('lines that are no writes cannot be sent, and the form of a write is shown', async ({ lab }) => {
  await lab.open('?system=venice');
  await lab.records.fill('alice:hello\nbob:hi');
  await expect(lab.producer).toContainText('Line 1: it must be a JSON object, such as {"key":"a","value":…}');
  await expect(lab.sendButton).toBeDisabled();
  await lab.records.fill('{"key": "bob", "operation": "delete"}\n\nalice:hello');
  await expect(lab.sendButton).toHaveText('Send 2 writes');
  await expect(lab.producer.locator('.destination')).toHaveText([/^P\d$/, '✕']);
  await lab.send();
  await lab.expectLedger({ sent: 2, failed: 1 });
});
