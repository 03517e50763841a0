import { readFileSync } from 'node:fs';
import { expectAccessible } from './axe';
import { expect, test } from './playground';

test('Compare finds the codec and linger that store a JSON file in the least room, in time', async ({ lab, page }) => {
  await lab.open();
  await lab.press('Compare');
  const events = Array.from({ length: 1000 }, (_, id) =>
    JSON.stringify({ id, user: `u${id % 40}`, did: 'look at the cart' }),
  );
  const file = { name: 'events.json', mimeType: 'application/json', buffer: Buffer.from(events.join('\n')) };
  await lab.dialog.locator('input[type=file]').setInputFiles(file);
  await expect(lab.dialog).toContainText('Each run sends 1,000 records');
  await expect(lab.dialog.getByRole('status')).toContainText(/^Linger 150 ms, codec (gzip|zstd) stores the least/);
  await lab.dialog.locator('summary', { hasText: 'Every run' }).click();
  await lab.dialog.getByText('Modelled costs').click();
  await expectAccessible(page, 'dialog');

  const saving = page.waitForEvent('download');
  await lab.press('Download CSV');
  expect(
    readFileSync(await (await saving).path(), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(2 + 7 * 5);
});

test('one change to what was sent is shown beside it', async ({ lab }) => {
  await lab.open();
  await lab.send('a:1\na:2');
  await lab.expectLedger({ acked: 2 });
  await lab.press('Compare');
  await lab.pick('For each', '');
  await lab.set('Linger values, ms', '20');
  const row = lab.dialog.getByRole('row', { name: 'Longest latency' });
  await expect(row.getByRole('cell')).toHaveText(['102 ms', '22 ms', '−78.4%']);
  await lab.set('Linger values, ms', 'soon');
  await expect(lab.dialog.getByRole('alert')).toContainText("'soon' is no value for linger");
  await lab.expectLedger({ sent: 2 });
});
