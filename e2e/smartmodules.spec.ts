import { expect, test } from './playground';

test.beforeEach(async ({ lab }) => {
  await lab.open();
  await lab.unfold('SmartModule');
});

test("the docs' map changes records on the SPU", async ({ lab }) => {
  await lab.pick('Module file', 'fluvio_smartmodule_map.wasm');
  await lab.send('rafael:create account');
  await expect(lab.consumed).toHaveText(['P3·0 [rafael] CREATE ACCOUNT']);
});

test('a module is written in the page, and a changed key does not move the record', async ({ lab }) => {
  await lab.records.fill('rafael:create account');
  await lab.press('Write one in JavaScript');
  await lab.set('Module', "function map({ value }) { return { key: 'samuel', value }; }");
  await expect(lab.dialog.getByRole('row').last()).toHaveText('[rafael] create account[samuel] create account');
  await lab.press('Done');
  await lab.send();
  await expect(lab.consumed).toHaveText(['P3·0 [samuel] create account']);
});

for (const [what, body] of [
  ['loops for ever', 'for (;;);'],
  ['eats memory', 'const kept = []; for (;;) kept.push(new Uint8Array(1e7));'],
  ['looks for the network', 'return fetch;'],
]) {
  test(`a module that ${what} is stopped, and the scenario goes on`, async ({ lab }) => {
    await lab.records.fill('a:1');
    await lab.press('Write one in JavaScript');
    await lab.set('Module', `function map() { ${body} }`);
    await expect(lab.dialog.getByRole('alert')).toBeVisible();
    await lab.press('Done');
    await lab.send();
    await lab.expectLedger({ failed: 1 });
    await lab.pick('Module file', '');
    await lab.send();
    await lab.expectLedger({ stored: 1 });
  });
}
