// Each scenario is played with the mouse alone.
import { expectAccessible } from './axe';
import { expect, test } from './playground';

/** Gives a topic of one partition on every broker, and their ids with the leader first. */
async function replicated(lab, settings = {}) {
  await lab.open('?system=kafka');
  await lab.newTopic('t', 1, 3);
  await lab.unfold('Delivery');
  for (const [name, value] of Object.entries(settings)) await lab.pick(name, value);
  return (await lab.column('replicas', 't').innerText()).split(', ');
}

async function requireTwoInSync(lab) {
  await lab.press('Configure');
  await lab.set('min.insync.replicas', 2);
  await lab.press('Apply');
  await expect(lab.output).toContainText('Completed updating config');
}

test('at min ISR 1, acks=all is answered by the leader alone, which holds the only copy', async ({ lab }) => {
  const [leader, ...followers] = await replicated(lab);
  for (const id of followers) await lab.press(`Stop broker ${id}`);
  await lab.send();
  await lab.expectLedger({ acked: 10, lost: 0 });
  await lab.press(`Crash broker ${leader}`);
  await lab.press(`Wipe the disk of broker ${leader}`);
  await lab.expectLedger({ acked: 10, lost: 10 });
});

test('at min ISR 2 the write is refused', async ({ lab }) => {
  const [, ...followers] = await replicated(lab);
  await requireTwoInSync(lab);
  for (const id of followers) await lab.press(`Stop broker ${id}`);
  await lab.send();
  await lab.expectLedger({ failed: 10, stored: 0 });
});

test('HW waits for a follower that is in sync, and the event says so', async ({ lab }) => {
  const [, , slow] = await replicated(lab);
  await lab.press(`Cut the links of broker ${slow}`);
  await lab.send();
  await lab.expectLedger({ acked: 10 });
  await lab.choose('Events');
  await lab.details
    .getByRole('button', { name: `HW stays at 0: broker ${slow} is in sync and has only 0` })
    .last()
    .click();
  await lab.expectLedger({ acked: 0, stored: 10 });
  await expect(lab.column('hw', 't')).toHaveText('0');
  await expect(lab.flow.locator('[data-leader] .uncommitted').first()).toBeVisible();
});

for (const [idempotence, troubles] of [
  ['false', 1],
  ['true', 0],
]) {
  test(`a lost answer and a lost request, with idempotence ${idempotence}`, async ({ lab }) => {
    await replicated(lab, { 'enable.idempotence': idempotence });
    await lab.press('Lose the next answer');
    await lab.send('a:1');
    await lab.expectLedger({ acked: 1, duplicated: troubles });

    await lab.press('Lose the next request');
    await lab.pick('Pause when', 'sent');
    await lab.send('a:2');
    await expect(lab.flow.locator('.flight.request')).toContainText('lost');
    await lab.pick('Pause when', '');
    await lab.send('a:3');
    await lab.expectLedger({ sent: 3 });
    await lab.press('Play');
    await lab.expectLedger({ acked: 3, duplicated: troubles, reordered: troubles });
  });
}

for (const [acks, lost] of [
  ['0', 10],
  ['1', 10],
  ['all', 0],
]) {
  test(`with acks=${acks}, a leader that dies just after the send loses ${lost}`, async ({ lab }) => {
    const [leader, ...followers] = await replicated(lab, { acks });
    for (const id of followers) await lab.press(`Slow the links of broker ${id}`);
    await lab.pick('Pause when', 'appended');
    await lab.send();
    await lab.expectLedger({ stored: 10 });
    await lab.pick('Pause when', '');
    if (acks === '1') await lab.press('Step');
    await lab.expectLedger({ acked: lost });
    await lab.press(`Crash broker ${leader}`);
    await lab.press('Play');
    await expect(lab.column('leader', 't')).toHaveText(followers[0]);
    await lab.expectLedger({ acked: 10, lost, stored: 10 - lost });
    if (lost === 0) return;
    await lab.ledger.getByRole('button', { name: 'lost' }).click();
    await expect(lab.details).toContainText('[rafael] create account');
    await expect(lab.details.getByRole('button', { name: /lead/ })).toBeVisible();
  });
}

test('records outlive a short outage, and expire in a long one', async ({ lab }) => {
  await lab.open('?system=kafka');
  await lab.newTopic('t', 1);
  const leader = await lab.column('leader', 't').innerText();
  await lab.press(`Stop broker ${leader}`);
  await lab.press('Pause');
  await lab.send();
  await lab.expectLedger({ sent: 10 });
  await lab.press(`Start broker ${leader}`);
  await lab.press('Play');
  await lab.expectLedger({ acked: 10 });
  await lab.press(`Stop broker ${leader}`);
  await lab.send();
  await lab.expectLedger({ acked: 10, failed: 10 });
  await expect(lab.producer).toContainText('Expiring 10 record(s) for t-0');
});

test("Fluvio's HW waits for a follower that is cut off", async ({ lab, page }) => {
  await lab.open();
  await page.getByRole('button', { name: '1 SPU' }).click();
  await lab.set('SPUs', 2);
  await lab.press('Replay on this cluster');
  await lab.newTopic('t', 1, 2);
  const follower = 1 - Number(await lab.column('leader', 't').innerText());
  await lab.press(`Cut the links of SPU ${follower}`);
  await lab.send('a:1');
  await lab.expectLedger({ acked: 1 });
  await expect(lab.column('hw', 't')).toHaveText('0');
  await expect(lab.consumed).toHaveCount(1);
  await lab.consumer.getByLabel('Read only up to HW').check();
  await expect(lab.consumed).toHaveCount(0);

  await lab.unfold('Delivery');
  await lab.pick('Isolation', 'read_committed');
  await lab.send();
  await lab.expectLedger({ acked: 1, failed: 1, stored: 2 });
  await lab.pick('Delivery semantic', 'at-most-once');
  await lab.send();
  await lab.expectLedger({ acked: 2, failed: 1, stored: 3 });
  await lab.press(`Heal the links of SPU ${follower}`);
  await expect(lab.consumed).toHaveCount(3);
});

async function withSpus(lab, count) {
  await lab.open();
  await lab.press('1 SPU · like the docs');
  await lab.set('SPUs', count);
  await lab.press('Replay on this cluster');
  await lab.press('Dismiss');
}

test('an old leader keeps what the new one never got, and is shown as diverged', async ({ lab }) => {
  await withSpus(lab, 2);
  await lab.newTopic('t', 1, 2);
  const leader = await lab.column('leader', 't').innerText();
  await lab.press(`Cut the links of SPU ${leader}`);
  await lab.send('old:1');
  await lab.expectLedger({ acked: 1 });
  await lab.press(`Stop SPU ${leader}`);
  await lab.send('new:2');
  await lab.expectLedger({ acked: 2, lost: 1 });
  await lab.press(`Heal the links of SPU ${leader}`);
  await lab.press(`Start SPU ${leader}`);
  await expect(lab.flow.locator('.replica[data-amiss]')).toContainText('diverged');
  await expect(lab.flow.locator('[data-stray=true] title')).toHaveText('key old');
});

test('any of twelve brokers can be chosen and stopped', async ({ lab, page }) => {
  await withSpus(lab, 12);
  await lab.press('Choose SPU 11');
  await lab.press('Stop SPU 11');
  await lab.press('Choose SPU 0');
  await expect(lab.flow.getByRole('button', { name: 'Choose SPU 11 down' })).toHaveText('11 down');
  await expectAccessible(page, '.broker-bar');
});
