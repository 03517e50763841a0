// Each control of the Producer and the Consumer works, and each error stands beside its cause.
import { expect, test } from './playground';

const CONTROLS = 'button, input, select, textarea, summary, a, [role="listbox"]';

const errorOf = (lab, label) =>
  lab.producer.locator('.setting', { has: lab.page.getByLabel(label, { exact: true }) }).getByRole('alert');

const sentCount = (lab) => lab.consumer.locator('footer').innerText().then(Number.parseInt);

for (const system of ['fluvio', 'kafka', 'venice']) {
  test(`the first screen of ${system} has few controls`, async ({ lab }) => {
    await lab.open(`?system=${system}`);
    expect(await lab.producer.locator(CONTROLS).filter({ visible: true }).count()).toBeLessThanOrEqual(20);
    if (system !== 'venice') expect(await lab.consumer.locator(CONTROLS).count()).toBeLessThanOrEqual(3);
  });

  test(`Keep sending in ${system} survives a reload, and Undo switches it off`, async ({ lab, page }) => {
    await lab.open(`?system=${system}`, 'Auto');
    const keepSending = page.getByRole('switch', { name: 'Keep sending' });
    await keepSending.click();
    await lab.pick('Sending rate', '100');
    await expect(lab.ledger.locator('[data-count=acked]')).toHaveText(/\d\d/);
    await page.reload();
    await expect(page.getByLabel('Sending rate')).toHaveValue('100');
    await keepSending.click();
    await expect(keepSending).not.toBeChecked();
    await page.keyboard.press('Control+z');
    await expect(keepSending).toBeChecked();
  });
}

test('Keep sending follows the panel, waits out an error, and is off in the past', async ({ lab, page }) => {
  await lab.open('', 'Auto');
  const keepSending = page.getByRole('switch', { name: 'Keep sending' });
  await keepSending.click();
  await expect(lab.consumed.last()).toContainText('[');
  await lab.records.fill('zed:changed');
  await expect(lab.consumed.last()).toContainText('[zed] changed');
  await lab.set('Linger', 'soon');
  await expect(lab.producer).toContainText('still being sent');
  const before = await sentCount(lab);
  await expect.poll(() => sentCount(lab)).toBeGreaterThan(before + 10);
  await lab.set('Linger', '5ms');
  await lab.choose('None');
  await expect(lab.consumed.last()).toContainText('[null] zed:changed');
  await page.locator('.scrubber').getByRole('slider').press('Home');
  await expect(keepSending).not.toBeChecked();
  await expect(lab.dialog).toBeHidden();
});

test("a SmartModule's parameters work, and a second module is an error beside its field", async ({ lab, page }) => {
  await lab.open();
  await lab.unfold('SmartModule');
  await lab.set('Initial accumulator', '5');
  await expect(errorOf(lab, 'Initial accumulator')).toContainText('needs a value in');
  const pick = (text) =>
    lab.producer.locator('[accept]').setInputFiles({ name: 'm.js', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await pick('function aggregate(sum) { return Number(sum) + 1; }');
  await expect(lab.producer.locator('[accept]')).toHaveValue('');
  await lab.set('Parameters', 'a=1');
  await expect(lab.producer.getByRole('alert')).toHaveCount(0);
  await lab.send('k:v');
  await expect(lab.consumed).toHaveText([/\[k\] 6$/]);
  await lab.set('Stored module', 'other');
  await expect(errorOf(lab, 'Stored module')).toContainText('cannot be used together');
  await lab.press('More settings');
  await expect(lab.producer).toContainText('1 error');
  await page.reload();
  await expect(errorOf(lab, 'Stored module')).toBeVisible();
});

test('Linger says what it takes, and keeps what was typed', async ({ lab }) => {
  await lab.open();
  await lab.set('Linger', '1.5s');
  await expect(errorOf(lab, 'Linger')).toContainText('such as 150ms');
  await expect(lab.producer.getByLabel('Linger', { exact: true })).toHaveValue('1.5s');
  await expect(lab.sendButton).toBeDisabled();
});

test('the code link stays with JSON input', async ({ lab }) => {
  await lab.open('?system=kafka');
  await lab.load('Samples');
  await lab.dialog.getByRole('button', { name: /Headers/ }).click();
  await lab.moreSettings();
  await lab.press('Take it with you as code');
  await expect(lab.dialog).toContainText('KafkaProducer');
});

test('raw input does not carry over to the next file', async ({ lab, page }) => {
  await lab.open();
  await lab.load('Samples');
  await lab.dialog.getByRole('button', { name: /One large record/ }).click();
  await expect(lab.sendButton).toHaveText('Send 1 record');
  const chooser = page.waitForEvent('filechooser');
  await lab.load('Open file');
  await (await chooser).setFiles({ name: 'two.txt', mimeType: 'text/plain', buffer: Buffer.from('a\nb\n') });
  await expect(lab.sendButton).toHaveText('Send 2 records');
});

test("Generate's progress fills", async ({ lab, page }) => {
  await lab.open('', 'Auto');
  await lab.load('Generate');
  await lab.set('Records a second', 10);
  await lab.press('Send 100 records');
  await expect(page.getByRole('progressbar')).toHaveAttribute('max', '100');
  await expect(page.getByRole('progressbar')).toHaveAttribute('value', /^\d\d$/);
  await lab.press('Cancel');
  await expect(lab.sendButton).toBeEnabled();
});

test('a second click on Send sends again, and never lands on Exit', async ({ lab, page }) => {
  await lab.open();
  await lab.press('Pause');
  const box = await lab.sendButton.boundingBox();
  await lab.send();
  await expect(page.getByRole('button', { name: 'Exit' })).toBeVisible();
  expect(await lab.sendButton.boundingBox()).toEqual(box);
});

test('the Consumer reads from offset 0, searches, and shows a value beside a long key', async ({ lab }) => {
  await lab.open();
  await lab.send('123e4567-e89b-12d3-a456-426614174000:Needle\nb:hay');
  await expect(lab.consumed).toHaveCount(2);
  expect((await lab.consumed.getByText('Needle').boundingBox()).width).toBeGreaterThan(60);
  await lab.readingChoices();
  await lab.pick('Start position', 'offset');
  await lab.set('Start offset', 5);
  await expect(lab.consumer).toContainText('Nothing has come since');
  await lab.set('Start offset', 0);
  await expect(lab.consumed).toHaveCount(2);
  await lab.type('lab generate --count 300000 | lab produce fluvio demo');
  await lab.expectLedger({ acked: 300_002 });
  await lab.set('Search keys and values', 'needle');
  await expect(lab.consumer.locator('footer')).toHaveText('1 of 300,002 records with “needle”');
  await expect(lab.consumed).toHaveText([/Needle/]);
});

test('long lines wrap in the terminal', async ({ lab }) => {
  await lab.open();
  const line = `echo ${'x'.repeat(600)}`;
  await lab.type(line);
  await lab.command.fill(line);
  await expect(lab.output).toContainText(/x{600}.*x{600}/s);
  for (const part of [lab.output, lab.command])
    expect(await part.evaluate((box) => box.scrollWidth + box.scrollHeight - box.clientWidth - box.clientHeight)).toBe(
      0,
    );
});

test('an error on the first screen leaves More settings closed, after a change of system or a reload', async ({
  lab,
  page,
}) => {
  const more = page.getByRole('button', { name: 'More settings' });
  await lab.open('?system=kafka');
  await lab.set('Linger', 'soon');
  for (const system of ['Fluvio', 'Kafka', 'Fluvio', 'Kafka']) {
    await page.getByRole('radio', { name: system }).click();
    await expect(lab.producer.getByRole('alert')).toHaveCount(system === 'Kafka' ? 1 : 0);
    await expect(more).toHaveAttribute('aria-expanded', 'false');
  }
  await page.reload();
  await expect(lab.producer.getByRole('alert')).toBeVisible();
  await expect(more).toHaveAttribute('aria-expanded', 'false');
});

test('opening the terminal puts the cursor in its prompt', async ({ lab }) => {
  await lab.open();
  await lab.press('Terminal');
  await expect(lab.command).toBeFocused();
});

test('a Send beside Keep sending, after the topic has grown, is said to come from a newer producer', async ({
  lab,
  page,
}) => {
  await lab.open('?system=kafka', 'Auto');
  await page.getByRole('switch', { name: 'Keep sending' }).click();
  await expect(lab.consumed.first()).toBeVisible();
  await lab.press('Add a partition');
  await expect(lab.flow).toContainText('its keys have not moved yet');
  await lab.sendButton.click();
  await expect(lab.flow).toContainText('a newer one uses them all');
});

test('the panel follows its topic while other traffic keeps time moving', async ({ lab, page }) => {
  await lab.open('?system=kafka', 'Auto');
  await page.getByRole('switch', { name: 'Keep sending' }).click();
  await expect(lab.consumed.first()).toBeVisible();
  await page.getByRole('radio', { name: 'Fluvio' }).click();
  // Fluvio's own documentation puts rafael in partition 3 of 5.
  await expect(lab.producer.locator('.destination').first()).toHaveText('P3');
  await expect(lab.sendButton).toBeEnabled();
  await lab.type('fluvio topic delete demo; fluvio topic create demo');
  await expect(lab.producer.locator('.destination').first()).toHaveText('P0');
});

test('a Kafka topic that is deleted under Keep sending comes back, and the page says why', async ({ lab, page }) => {
  const topics = 'kafka-topics --bootstrap-server localhost:9092 --topic demo';
  await lab.open('?system=kafka', 'Auto');
  await page.getByRole('switch', { name: 'Keep sending' }).click();
  await expect(lab.consumed.first()).toBeVisible();
  await lab.type(`${topics} --delete`);
  await expect(lab.flow).toContainText('so Kafka creates it with one partition');
  await lab.type(`${topics} --create --partitions 3`);
  await expect(lab.output).toContainText('Kafka made demo when a client asked for it');
});

test('Keep sending carries on into a topic that takes the name of its deleted one', async ({ lab, page }) => {
  await lab.open('?system=fluvio', 'Auto');
  await page.getByRole('switch', { name: 'Keep sending' }).click();
  await expect(lab.consumed.last()).toContainText('[');
  await lab.type('fluvio topic delete demo');
  await expect(lab.producer).toContainText('There is no topic.');
  await lab.type('fluvio topic create demo');
  await expect(lab.consumed.last()).toContainText('[');
  await expect(lab.producer.getByRole('alert')).toBeHidden();
  await lab.records.fill('zed:again');
  await expect(lab.consumed.last()).toContainText('zed');
  await lab.type('fluvio topic delete demo; fluvio topic create demo -p 2');
  await expect(lab.consumed.last()).toContainText(/P[01]/);
});

test('Keep sending stops at its limit and says so, also after a later Send', async ({ lab, page }) => {
  await lab.open('', 'Auto');
  const keepSending = page.getByRole('switch', { name: 'Keep sending' });
  await keepSending.click();
  await lab.pick('Sending rate', '1000');
  await expect(page.getByLabel('Sending rate')).toHaveValue('1000');
  await lab.send();
  await lab.pace('Instant');
  await expect(lab.producer.getByRole('alert')).toContainText('Stopped after 50,000 lines');
  await expect(keepSending).not.toBeChecked();
});

test('a group cannot be named by spaces', async ({ lab }) => {
  await lab.open('?system=kafka');
  await lab.show('Details');
  await lab.choose('Groups');
  const name = lab.details.getByLabel('Group', { exact: true });
  await name.fill('  ');
  await lab.press('Add a member');
  expect(await name.evaluate((input) => input.validity.valid)).toBe(false);
  await expect(lab.details.locator('.group')).toHaveCount(0);
});

test('one Undo takes back a change together with the stream that it started, and Redo brings both back', async ({
  lab,
  page,
}) => {
  await lab.open('', 'Auto');
  await lab.records.fill('a:first');
  await page.getByRole('switch', { name: 'Keep sending' }).click();
  await expect(lab.consumed.last()).toContainText('[a] first');
  await lab.choose('None');
  await expect(lab.consumed.last()).toContainText('[null] a:first');
  await page.keyboard.press('Control+z');
  await expect(lab.consumer).not.toContainText('[null]');
  const before = await sentCount(lab);
  await expect.poll(() => sentCount(lab)).toBeGreaterThan(before || 0);
  await expect(lab.consumed.last()).toContainText('[a] first');
  await page.keyboard.press('Control+Shift+z');
  await expect(lab.consumed.last()).toContainText('[null] a:first');
});

test('Keep sending after a Send is drawn as one producer, and says what a codec does', async ({ lab, page }) => {
  await page.goto('./');
  await lab.press('Send 10 records');
  await page.getByRole('switch', { name: 'Keep sending' }).click();
  await page.getByRole('radio', { name: 'gzip' }).check();
  // A gzip stream has 18 bytes of header and trailer, so batches of one or two short records grow.
  await expect(lab.flow).toContainText(/With gzip they are 1\d\d% of their plain size/);
  await expect(lab.flow.locator('svg').getByText(/^Producer/)).toHaveText(['Producer']);
});
