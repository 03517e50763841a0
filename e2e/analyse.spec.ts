import { readFileSync, writeFileSync } from 'node:fs';
import vectors from '../src/testing/vectors/kafka-partitioners.json' with { type: 'json' };
import { expectAccessible } from './axe';
import { expect, test } from './playground';

const analyseIn = (page) => page.getByRole('main', { name: 'Analyse' });
const section = (page, name) => analyseIn(page).getByRole('region', { name, exact: true });
const rowsOf = (page, name) => analyseIn(page).getByRole('table', { name }).locator('tbody tr');

async function analyseFile({ lab, page }, name, buffer) {
  await lab.open('?system=kafka');
  await lab.press('Analyse');
  await analyseIn(page).locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });
}

async function downloaded(lab, button) {
  const saving = lab.page.waitForEvent('download');
  await lab.press(button);
  return readFileSync(await (await saving).path(), 'utf8');
}

const exportOf = (count) =>
  Array.from({ length: count }, (_, id) => {
    const payload = JSON.stringify({ order_id: id, did: 'look at the cart' });
    return JSON.stringify({
      topic: 't',
      offset: id,
      ts: 1.8e12 + 2 * id,
      key: id % 4 ? `t${id % 97}` : 'whale',
      payload,
    });
  });

test('finds the hot key of a CSV file, and what would move', async ({ lab, page }) => {
  await analyseFile(
    { lab, page },
    'orders.csv',
    Buffer.from('\ufeffOrders\r\nno;Customer;note\r\n1;a;"x\r\ny"\r\n2;a;\r\n3;=1+1;z\r\n'),
  );
  await expect(section(page, 'How it was read')).toContainText('Line 1 was skipped for being above the header');
  await lab.set('Partitions in the plan', 100);
  // The real Java client puts `a` in partition 4 of 5, and in 24 of 100.
  await expect(rowsOf(page, 'Hottest keys').first().getByRole('cell')).toHaveText(['a', '2', '66.7%', /%/, '4']);
  await expect(rowsOf(page, 'Keys that would move').first().getByRole('cell')).toHaveText(['a', '2', '4', '24']);
  expect(await downloaded(lab, 'Download every key as CSV')).toMatch(/\na,2,4,24,yes,\d+\n'=1\+1,1,/);

  await lab.press('Back to the playground');
  await lab.send();
  await lab.expectConsumed(3);
  await expect(lab.column('leo').nth(4)).toHaveText(/^[23]$/);
});

test('asks for the order of dates that leave it open, and keeps the answer for Send and a reload', async ({
  lab,
  page,
}) => {
  await analyseFile({ lab, page }, 'orders.csv', Buffer.from('user,time\na,03/04/2026 10:00\nb,03/05/2026 10:00\n'));
  await expect(section(page, 'How it was read')).toContainText('could be day/month or month/day');
  await lab.pick('Dates', 'month-first');
  await expect(rowsOf(page, 'The first records')).toContainText(['2026-03-04 10:00', '2026-03-05 10:00']);
  await page.reload();
  await expect(rowsOf(page, 'The first records')).toContainText(['2026-03-04 10:00', '2026-03-05 10:00']);
  await lab.press('Back to the playground');
  await lab.pace('Instant');
  await lab.send();
  await lab.expectConsumed(2);
});

test('says why dates without a time of day are not used, and lets them be chosen', async ({ lab, page }) => {
  await analyseFile({ lab, page }, 'orders.csv', Buffer.from('user,date\na,2026-03-04\nb,2026-03-05\n'));
  await expect(analyseIn(page)).toContainText('date has no time of day');
  await lab.pick('Time', 'date');
  await expect(rowsOf(page, 'The first records')).toContainText(['2026-03-04', '2026-03-05']);
  // Each of the two dates stands for a whole day.
  await expect(analyseIn(page)).toContainText('over 48 h');
});

test('the panel says so when a file has no records', async ({ lab }) => {
  await lab.open();
  for (const [name, text] of [
    ['empty.csv', ''],
    ['mark.txt', '\ufeff'],
  ]) {
    await lab.producer
      .locator('input[type=file]')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
    await expect(lab.producer).toContainText(name);
    await expect(lab.producer).toContainText('This file has no records.');
  }
});

test('a row for an export and a fleet opens with the bytes that it promised, and Undo takes it back', async ({
  lab,
  page,
}) => {
  await analyseFile({ lab, page }, 'orders.json', Buffer.from(exportOf(400).with(4, '{"topic":"t","of').join('\n')));
  await expect(section(page, 'How it was read')).toContainText(
    /399 records.*kcat -J output.*Line 5 is not a whole JSON/s,
  );
  await lab.set('Partitions today', 3);
  await lab.press('Add a client');
  await lab.pick('Client 2', 'sarama');
  await lab.set('Instances', 2);
  await lab.set('Codec values', 'none, gzip');
  await lab.pick('Hot keys', 'salt');
  await expect(rowsOf(page, 'The busiest partition')).toHaveCount(3);
  await expect(section(page, 'Do the clients agree?')).toContainText('go to more than one partition');
  await expect(section(page, 'Which settings?').getByRole('status')).toContainText(
    'codec gzip, linger 150 ms stores the least',
  );
  await expectAccessible(page, 'main');

  const report = await downloaded(lab, 'Download the report');
  expect(report).toMatch(/<svg .*--fleet java=2,sarama=1/s);
  expect(report).not.toContain('whale');

  await page.reload();
  const best = analyseIn(page).locator('tr[data-marked]');
  const promised = Number((await best.getByRole('cell').nth(2).innerText()).replaceAll(',', ''));
  await best.getByRole('button', { name: 'Open in the playground' }).click();
  const sizes = async () =>
    (await lab.column('sizeBytes', 'demo-2').allInnerTexts()).map((text) => Number(text.replace(/\D/g, '')));
  await expect.poll(async () => (await sizes()).reduce((sum, size) => sum + size, 0)).toBe(promised);
  await expect(lab.producer).toContainText('Sent by 2 java and 1 sarama');

  await page.keyboard.press('Control+z');
  await expect(lab.column('sizeBytes', 'demo-2')).toHaveCount(0);
  await expect(lab.producer.getByRole('radio', { name: 'none', exact: true })).toBeChecked();
});

test('on a laptop, no table hides the end of a figure or a setting', async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await analyseFile({ lab, page }, 'orders.json', Buffer.from(exportOf(100).join('\n')));
  await lab.press('Add a client');
  await expect(section(page, 'Do the clients agree?')).toContainText('partitioner=murmur2_random');
  await expect(section(page, 'Which settings?').getByRole('status')).toContainText('Under 200 ms');
  const hiddenWidths = (boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth).filter(Boolean);
  expect(await analyseIn(page).locator('.sideways').evaluateAll(hiddenWidths)).toEqual([]);
});

test('points out pasted keys that only look alike, and a value that cannot be tried', async ({ lab, page }) => {
  await lab.open();
  await lab.press('Analyse');
  await lab.records.fill('rafael\t1\n"rafael"\t2');
  await lab.set('Key separator', '\\t');
  await expect(rowsOf(page, 'Keys that only look alike').last()).toContainText('quotes');
  await lab.set('Linger values, ms', '1,000');
  await expect(section(page, 'Which settings?').getByRole('alert')).toContainText('write 1,000 without it');
});

test('a CSV file from Excel on Windows is read once its encoding is chosen', async ({ lab, page }) => {
  await analyseFile({ lab, page }, 'old.csv', Buffer.from('no,user\r\n1,José\r\n', 'latin1'));
  await expect(analyseIn(page).getByRole('alert')).toContainText('line 2 is not UTF-8');
  await page.getByLabel('Encoding').selectOption('windows-1252');
  await expect(rowsOf(page, 'Hottest keys')).toContainText('José');
});

test("a UTF-16 export's message points to the encoding menu, and its short dates can be given an order", async ({
  lab,
  page,
}) => {
  const text = '\ufeffuser\ttime\r\na\t4/3/26 11:05\r\nb\t4/5/26 11:05\r\n';
  await analyseFile({ lab, page }, 'wide.csv', Buffer.from(text, 'utf16le'));
  await expect(analyseIn(page).getByRole('alert')).toContainText("choose its encoding beside the file's name");
  await page.getByLabel('Encoding').selectOption('utf-16le');
  await expect(section(page, 'How it was read')).toContainText("Line 2 has '4/3/26 11:05'", { ignoreCase: true });
  await lab.pick('Dates', 'month-first');
  await expect(rowsOf(page, 'The first records')).toContainText(['2026-04-03 11:05', '2026-04-05 11:05']);
  await expect(page.getByLabel('Records a second')).toHaveAttribute('placeholder', '0.5 a day, by their times');
});

test("in Venice, it analyses the panel's own writes", async ({ lab, page }) => {
  await lab.open('?system=venice');
  await lab.press('Analyse');
  await expect(rowsOf(page, 'Hottest keys').first()).toContainText('alice');
});

test('Back, Forward and a reload move between Analyse and the playground', async ({ lab, page }) => {
  await lab.open('?system=kafka');
  await lab.press('Analyse');
  await expect(page).toHaveURL(/analyse/);
  await lab.set('Partitions today', 7);
  await page.goBack();
  await expect(lab.producer).toBeVisible();
  await page.reload();
  await expect(lab.producer).toBeVisible();
  await page.goForward();
  await expect(page.getByLabel('Partitions today')).toHaveValue('7');
  await page.reload();
  await lab.press('Back to the playground');
  await expect(page).not.toHaveURL(/analyse/);
  await page.goBack();
  await expect(page.getByLabel('Partitions today')).toHaveValue('7');
  await page.goBack();
  await expect(lab.producer).toBeVisible();
});

test("an export's own partitions set today's count, and show which client wrote it", async ({ lab, page }) => {
  const lines = vectors.keys
    .filter(({ key }) => key)
    .map(({ key, librdkafka }) => JSON.stringify({ topic: 't', partition: librdkafka[4], key, payload: 'v' }));
  await page.goto('./?system=fluvio&analyse');
  const file = { name: 'orders.json', mimeType: 'text/plain', buffer: Buffer.from(lines.join('\n')) };
  await analyseIn(page).locator('input[type=file]').setInputFiles(file);
  await lab.press('Use Kafka, librdkafka and 12 partitions');
  await expect(section(page, 'How it was read')).toContainText(
    "On 12 partitions, today's fleet puts every key where the export has it",
  );
  await expect(page.getByLabel('Partitions today')).toHaveAttribute('placeholder', '12');

  await lab.press('Add a client');
  await expect(rowsOf(page, 'The busiest partition').last()).toContainText('Plan, all on java');
  await lab.pick('Client in the plan', 'As today');
  await expect(rowsOf(page, 'The busiest partition').last()).not.toContainText('all on');
});

test('a file is analysed as it was when it was opened, whatever then happens on disk', async ({ lab, page }, info) => {
  const path = info.outputPath('orders.json');
  writeFileSync(path, exportOf(30_000).join('\n'));
  await lab.open('?system=kafka');
  await lab.press('Analyse');
  await analyseIn(page).locator('input[type=file]').setInputFiles(path);
  await expect(section(page, 'How it was read')).toContainText('30,000 records, 98 keys');
  writeFileSync(path, 'gone');
  await lab.pick('Time', 'No times');
  await expect(section(page, 'How it was read')).toContainText(/30,000 records, 98 keys and [\d.]+ MB\./);
});

test("after a row is opened, Analyse says that it stands for today, and can put today's producers back", async ({
  lab,
  page,
}) => {
  await analyseFile({ lab, page }, 'orders.json', Buffer.from(exportOf(100).join('\n')));
  await lab.press('Add a client');
  await expect(rowsOf(page, 'The busiest partition').last()).toContainText('all on java');
  await rowsOf(page, 'The busiest partition').last().getByRole('button').click();
  await expect(page.getByText('Analyse expects')).toBeVisible();
  await page.goBack();
  await expect(section(page, 'How it was read')).toContainText('clients and settings of the row that you opened');
  await page.reload();
  await lab.press('Put the earlier ones back');
  await expect(section(page, 'Do the clients agree?')).toContainText('librdkafka');
  await expect(section(page, 'How it was read')).not.toContainText('the row that you opened');
});

test("a column of partition numbers gives today's count, and one of dates does not", async ({ lab, page }) => {
  await analyseFile({ lab, page }, 'numbers.csv', Buffer.from('user,partition,note\na,0,x\nb,6,y\n'));
  await expect(page.getByLabel('Partitions today')).toHaveAttribute('placeholder', '7');
  const buffer = Buffer.from('user,partition,note\na,2027-01-01,x\nb,2027-01-02,y\n');
  await analyseIn(page).locator('input[type=file]').setInputFiles({ name: 'dates.csv', mimeType: 'text/csv', buffer });
  await expect(section(page, 'How it was read')).toContainText("dates.csv is read as CSV, with the key from 'user'.");
});

/** A file that is large enough to be copied only after the first answer. Each line is longer than the part that is sampled. */
function largeExport(info) {
  const path = info.outputPath('large.json');
  const line = JSON.stringify({ topic: 't', partition: 0, key: 'k', payload: 'v', broker: 'x'.repeat(100_000) });
  writeFileSync(path, `${line}\n`.repeat(520));
  return path;
}

const wouldAskBeforeClosing = (page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test('a large file is copied and saved after the first answer, and then outlasts the one on disk', async ({
  lab,
  page,
}, info) => {
  const path = largeExport(info);
  await lab.open('?system=kafka');
  await lab.press('Analyse');
  await analyseIn(page).locator('input[type=file]').setInputFiles(path);
  await expect(section(page, 'How it was read')).toContainText(/520 records.*is read as kcat/s);
  await expect.poll(() => wouldAskBeforeClosing(page)).toBe(false);
  writeFileSync(path, 'gone');
  await lab.pick('Key', 'topic');
  await expect(rowsOf(page, 'Hottest keys').getByRole('cell').first()).toHaveText('t');
  await page.reload();
  await expect(rowsOf(page, 'Hottest keys')).toContainText('520');
});

test('a large file that changes on disk before it is copied is closed, with a reason', async ({ lab, page }, info) => {
  const path = largeExport(info);
  await lab.open('?system=kafka');
  await lab.press('Analyse');
  await page.exposeFunction('spoil', () => writeFileSync(path, 'gone'));
  // The file changes just after the page has looked at its first bytes, which is before the worker reads any.
  await page.evaluate(() => {
    const { text } = Blob.prototype;
    Blob.prototype.text = async function () {
      const head = await text.call(this);
      await globalThis.spoil();
      return head;
    };
  });
  await analyseIn(page).locator('input[type=file]').setInputFiles(path);
  await expect(page.getByText('large.json could not be copied')).toBeVisible();
  await expect(lab.records).toBeVisible();
});

test('a spreadsheet with whole seconds gets a verdict only once its records are spread out', async ({ lab, page }) => {
  const rows = Array.from({ length: 201 }, (_, n) => `t${n % 9},2027-01-01 00:00:0${Math.floor(n / 100)}`);
  await analyseFile({ lab, page }, 'orders.csv', Buffer.from(['tenant,time', ...rows].join('\n')));
  await expect(section(page, 'How many partitions?')).toContainText("today's count of 5 is that of topic demo");
  await expect(section(page, 'Which settings?')).toContainText('No verdict: the times are too coarse');
  await lab.press('Send them evenly, at 100 a second');
  await expect(section(page, 'Which settings?')).toContainText('stores the least');
  await lab.press('Use their times');
  await expect(section(page, 'Which settings?')).toContainText('No verdict');
});
