import { readFileSync } from 'node:fs';
import { expectAccessible } from './axe';
import { expect, test } from './playground';

test('Keys finds the hot key of a CSV file, and what would move', async ({ lab, page }) => {
  await lab.open('?system=kafka');
  await lab.press('Keys');
  const buffer = Buffer.from('\ufeffOrders\r\nno;Customer;note\r\n1;a;"x\r\ny"\r\n2;a;\r\n3;=1+1;z\r\n');
  await lab.dialog.locator('input[type=file]').setInputFiles({ name: 'orders.csv', mimeType: 'text/csv', buffer });
  await lab.dialog.getByLabel('New partitions').fill('100');
  // The real Java client puts `a` in partition 4 of 5, and in 24 of 100.
  const firstRow = (name) => lab.dialog.getByRole('table', { name }).getByRole('row').nth(1).getByRole('cell');
  await expect(firstRow('Hottest keys')).toHaveText(['a', '2', '66.7%', '4']);
  await expect(firstRow('Keys that would move')).toHaveText(['a', '2', '4', '24']);
  await expect(lab.dialog).toContainText('Line 1 was skipped for being above the header');
  await expectAccessible(page, 'dialog');

  const saving = page.waitForEvent('download');
  await lab.press('Download every key as CSV');
  expect(readFileSync(await (await saving).path(), 'utf8')).toContain("\na,2,4,24,yes\n'=1+1,1,");
});

test('Keys points out pasted keys that only look alike', async ({ lab }) => {
  await lab.open();
  await lab.press('Keys');
  await lab.dialog.getByLabel('Lines, CSV or JSON').fill('rafael\n"rafael"');
  await expect(lab.dialog).toContainText(/rafael → P3"rafael" → P\ddiffer in quotes/);
});

test('a CSV file from Excel on Windows is read once its encoding is chosen', async ({ lab }) => {
  await lab.open();
  await lab.press('Keys');
  const buffer = Buffer.from('no,user\r\n1,José\r\n', 'latin1');
  await lab.dialog.locator('input[type=file]').setInputFiles({ name: 'old.csv', mimeType: 'text/csv', buffer });
  await expect(lab.dialog.getByRole('alert')).toContainText('line 2 is not UTF-8');
  await lab.dialog.getByLabel('Encoding').selectOption('windows-1252');
  await expect(lab.dialog.getByRole('table', { name: 'Hottest keys' })).toContainText('José');
});
