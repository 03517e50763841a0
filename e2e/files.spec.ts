import { expect, test } from './playground';

const open = (lab, buffer, name = 'my file.txt') =>
  lab.producer.locator('input[type=file]').first().setInputFiles({ name, mimeType: 'text/plain', buffer });

test.beforeEach(({ lab }) => lab.open());

test('a dropped million-line file is stored, and any row can be reached', async ({ lab, page }) => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const lines = Array.from({ length: 1_000_000 }, (_, index) => `user-${index % 5000}:event ${index}\n`);
    dataTransfer.items.add(new File([lines.join('')], 'million.txt'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect(lab.sendButton).toHaveText('Send 1,000,000 records');
  await lab.send();
  await lab.expectLedger({ acked: 1_000_000, stored: 1_000_000 });
  await lab.consumer.getByRole('listbox').evaluate((list) => list.scrollTo(0, 0));
  await expect(lab.consumed.first()).toHaveAttribute('aria-posinset', '1');
  expect(await lab.consumed.count()).toBeLessThan(30);
});

test('a long send can be cancelled, and replays to the same point', async ({ lab }) => {
  await lab.choose('gzip');
  await lab.load('Generate');
  await lab.dialog.getByLabel('Records', { exact: true }).fill('10000000');
  await lab.press('Send 10,000,000 records');
  await expect(lab.ledger).toContainText('stored');
  await lab.press('Cancel');
  await expect(lab.page.getByText('at rest')).toBeVisible();
  const counts = await lab.ledger.innerText();
  expect(counts).not.toContain('10,000,000');
  await lab.more('Reset');
  await lab.expectLedger({ sent: 0 });
  await lab.press('Undo');
  await expect(lab.ledger).toHaveText(counts, { useInnerText: true });
});

test('a byte-order mark and CRLF make no difference', async ({ lab }) => {
  await open(lab, Buffer.from('\ufeffrafael:café\r\nrafael:🙂'));
  await expect(lab.sendButton).toHaveText('Send 2 records');
  await lab.send();
  await expect(lab.consumed).toHaveText(['P3·0 [rafael] café', 'P3·1 [rafael] 🙂']);
});

for (const [encoding, buffer] of [
  ['Windows-1252', Buffer.from('rafael:café\r\n', 'latin1')],
  ['UTF-16', Buffer.from('\ufeffrafael:café\r\n', 'utf16le')],
]) {
  test(`${encoding} is refused until it is chosen`, async ({ lab }) => {
    await open(lab, buffer);
    await expect(lab.producer.getByRole('alert')).toContainText('line 1 is not UTF-8');
    await expect(lab.sendButton).toBeDisabled();
    await lab.pick('Encoding', { label: encoding });
    await lab.send();
    await expect(lab.consumed).toHaveText(['P3·0 [rafael] café']);
  });
}

// The real Java client puts `a` in partition 4 of 5.
test('an export that is opened in the producer panel is read by its fields, and so is the next', async ({
  lab,
  page,
}) => {
  await page.goto('./?system=kafka');
  await open(lab, Buffer.from('{"topic":"t","key":"a","payload":"1"}\n'), 'orders.json');
  await expect(lab.producer.locator('.destination')).toHaveText(['P4']);
  await open(lab, Buffer.from('Order Date,Customer\n4/23/26 9:00,a\n4/23/26 9:01,a\n'), 'orders.csv');
  await expect(lab.producer).toContainText('keyed by Customer');
  await expect(lab.producer.locator('.destination')).toHaveText(['P4', 'P4']);
  await lab.send();
  await lab.expectLedger({ acked: 2 });
  await expect(lab.clock).toContainText('00:00.');
  await lab.press('Change in Analyse');
  await expect(page.getByRole('combobox', { name: 'Time', exact: true })).toHaveValue('Order Date');
  await lab.press('Back to the playground');
  await lab.press('Clear');
  await lab.press('Choose it');
  await expect(page.getByText('This looks like CSV')).toBeVisible();
});

test('a file of keyed lines is split at the separator, whatever its name, and a chosen separator holds', async ({
  lab,
  page,
}) => {
  await page.goto('./?system=kafka');
  await open(lab, Buffer.from('a:1,2\na:3,4\n'), 'lines.csv');
  await expect(lab.producer.locator('.destination')).toHaveText(['P4', 'P4']);
  await lab.producer.getByRole('textbox', { name: /separator/i }).fill(',');
  await open(lab, Buffer.from('a,1\na,2\na,3\n'), 'pairs.csv');
  await expect(lab.producer.locator('.destination')).toHaveText(['P4', 'P4', 'P4']);
});

test('a field named count is only a field, and a tombstone shows its key', async ({ lab }) => {
  await open(lab, Buffer.from('{"user":"a","n":3}\n{"user":"a","n":5}\n'), 'cart.jsonl');
  await expect(lab.sendButton).toHaveText('Send 2 records');
  await open(lab, Buffer.from('{"user":"a","item":"pen","count":3}\n'), 'items.jsonl');
  await lab.press('Change in Analyse');
  await expect(lab.page.getByText(/^1 record, 1 key/)).toBeVisible();
  await lab.press('Back to the playground');
  await open(lab, Buffer.from('{"topic":"t","key":"bob","payload":null}\n'), 'export.json');
  await expect(lab.records).toHaveValue('bob │ (no value)');
});

test('a table under another name leads to the choice of its key', async ({ lab, page }) => {
  await open(lab, Buffer.from('user,event\nalice,login\nbob,buy\n'), 'table.txt');
  await lab.press('Choose it');
  await expect(page.getByRole('table', { name: 'Hottest keys' })).toContainText('alice');
});
