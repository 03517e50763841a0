// Going back in time, changing lessons and changing one's mind leave every pane telling the same story.
import { LESSONS, lessonIn } from './course';
import { expect, test } from './playground';

const cardOf = ({ page }) => page.getByRole('region', { name: 'Lesson' });
const rowOf = ({ page }, index) => page.getByRole('table', { name: 'Partitions' }).locator('tbody tr').nth(index);

async function sendTen(lab) {
  await lab.send();
  await lab.expectLedger({ acked: 10 });
}

/** Steps back until the page shows `moment`. */
const backUntil = (lab, moment) =>
  expect(async () => {
    await lab.stepBack();
    await moment({ timeout: 500 });
  }).toPass();

test('the whole course can be walked by its own buttons, with reloads on the way', async ({ lab, page }) => {
  test.setTimeout(400_000);
  const card = cardOf(lab);
  await page.goto(`./?system=kafka&lesson=${LESSONS[0].id}`);
  let stepsWalked = 0;
  const path = LESSONS.filter(({ systems }) => systems.includes('kafka') || systems.includes('venice'));
  for (const [number, { id }] of path.entries()) {
    const { steps } = lessonIn(id, 'kafka');
    for (const index of steps.keys()) {
      await expect(card).toContainText(`${index + 1} of ${steps.length}`);
      await expect(page).toHaveURL(new RegExp(`lesson=${id}${index > 0 ? `&step=${index + 1}` : ''}$`));
      if (++stepsWalked % 7 === 0) await page.reload();
      await expect(card.locator('.lesson-body > p').first()).toBeVisible();
      await expect(card).toContainText(`${index + 1} of ${steps.length}`);
      if (index < steps.length - 1) await lab.press('Next');
      else if (number < path.length - 1) await lab.press('Next lesson');
    }
  }
  await expect(card.getByRole('button', { name: 'Next lesson' })).toHaveCount(0);
});

test('another lesson opens from the middle of one, and a double click on Next skips nothing', async ({ lab, page }) => {
  await page.goto('./?lesson=first-record');
  await cardOf(lab).getByRole('button', { name: 'Next', exact: true }).dblclick();
  await expect(cardOf(lab)).toContainText('2 of 4');
  await lab.press('Lessons');
  await lab.dialog.getByRole('button', { name: 'out of order' }).click();
  await expect(page).toHaveURL(/lesson=same-key&system=fluvio$/);
  await lab.press('Next');
  await lab.press('Lessons');
  await lab.press('Write or open your own lesson');
  await lab.press('Check and play');
  await expect(cardOf(lab)).toContainText('1 of 4');
});

test('before a topic existed, every pane shows the topic that did', async ({ lab }) => {
  await lab.open();
  await sendTen(lab);
  await lab.newTopic('second', 2);
  await lab.send('a:1');
  await lab.expectLedger({ acked: 1 });
  await backUntil(lab, (wait) => expect(lab.column('leo', 'second')).toHaveCount(0, wait));
  await expect(lab.producer.getByLabel('Topic', { exact: true })).toHaveValue('demo');
  await lab.expectConsumed(10);
  await lab.expectLedger({ sent: 10 });
  await lab.press('Play');
  await expect(lab.producer.getByLabel('Topic', { exact: true })).toHaveValue('second');
});

test('a branch from before a partition existed reads all records', async ({ lab }) => {
  await lab.open();
  await sendTen(lab);
  await lab.press('Add a partition');
  await rowOf(lab, 5).click();
  await expect(lab.consumed).toHaveCount(0);
  await backUntil(lab, (wait) => expect(lab.column('leo')).toHaveCount(5, wait));
  await lab.press('Add a partition');
  await lab.press('Start from here');
  await expect(lab.column('leo')).toHaveCount(6);
  await lab.expectConsumed(10);
});

test('a branch from before "from now" was chosen reads all records', async ({ lab }) => {
  await lab.open();
  await sendTen(lab);
  await lab.readingChoices();
  await lab.readingChoices();
  await lab.pick('Start position', 'end');
  await expect(lab.consumed).toHaveCount(0);
  await lab.page.getByLabel('Timeline').fill('1');
  await lab.expectLedger({ stored: 0 });
  await lab.send();
  await lab.press('Start from here');
  await lab.expectConsumed(10);
});

test('a topic that was deleted and made again takes records, also after a reload', async ({ lab, page }) => {
  await lab.open();
  await sendTen(lab);
  await lab.type('fluvio topic delete demo; fluvio topic create demo -p 3');
  await expect(lab.column('leo')).toHaveText(['0', '0', '0']);
  await sendTen(lab);
  await page.reload();
  await lab.send();
  await lab.expectLedger({ stored: 20 });
});

test('the row that was clicked is lit and read, whatever record is selected', async ({ lab }) => {
  await lab.open();
  await sendTen(lab);
  await lab.consumed.filter({ hasText: 'rafael' }).first().click();
  for (const [index, count] of [
    [2, 3],
    [3, 5],
  ]) {
    await rowOf(lab, index).click();
    await expect(lab.page.locator('tr[data-selected] td.partition')).toHaveText(String(index));
    await expect(lab.consumed).toHaveCount(count);
  }
});

test("a lesson's step has its records after a reload or Back, and Reset resets its card too", async ({ lab, page }) => {
  await page.goto('./?lesson=tour');
  await lab.send('me:1');
  await lab.expectLedger({ acked: 1 });
  await lab.press('Next');
  await page.reload();
  await expect(lab.consumed).toHaveText([/me/]);
  await lab.press('Next');
  await lab.press('Back');
  await lab.expectConsumed(10);
  await lab.press('Next');
  await lab.pace('Instant');
  await lab.press('Run it');
  await expect(cardOf(lab)).toContainText('One key, one partition');
  await lab.more('Reset');
  await lab.expectLedger({ stored: 0 });
  await expect(cardOf(lab)).not.toContainText('One key, one partition');
});

test('an experiment that was watched shows its result again after Back, until it is reset', async ({ lab, page }) => {
  await page.goto('./?lesson=why-partitions&step=2');
  await lab.pace('Instant');
  await lab.press('Hardly any');
  await lab.press('Three');
  await expect(cardOf(lab)).toContainText('As you predicted');
  const stored = await page.locator('[data-count=stored]').innerText();
  await lab.press('Next');
  await expect(cardOf(lab)).toContainText('3 of 5');
  await page.reload();
  await lab.press('Back');
  await expect(cardOf(lab)).toContainText('As you predicted');
  await expect(page.locator('[data-count=stored]')).toHaveText(stored, { useInnerText: true });
  await cardOf(lab).locator('.knob button').first().click();
  await expect(cardOf(lab)).toContainText('The picture now shows another choice. With “Three”:');
  await lab.more('Reset');
  await lab.press('Next');
  await lab.press('Back');
  await expect(cardOf(lab).getByRole('button', { name: 'Just show me' })).toBeVisible();
});

test('a reload in the past keeps the later steps on the timeline', async ({ lab, page }) => {
  const timeline = page.getByRole('slider', { name: 'Timeline' });
  await lab.open();
  for (const acked of [10, 20]) {
    await lab.send();
    await lab.expectLedger({ acked });
  }
  await expect(page.getByText('at rest', { exact: true })).toBeVisible();
  await timeline.press('Home');
  await expect(lab.consumed).toHaveCount(0);
  await page.reload();
  await expect(timeline).toHaveValue('0');
  await expect(timeline).not.toHaveAttribute('max', /^[01]$/);
  await timeline.press('End');
  await lab.expectLedger({ acked: 20 });
});

test('a reload in the past keeps the traffic that flowed after the last step', async ({ lab, page }) => {
  const timeline = page.getByRole('slider', { name: 'Timeline' });
  await lab.open('', 'Auto');
  await page.getByRole('switch', { name: 'Keep sending' }).click();
  await expect(lab.clock).toContainText('00:02');
  await lab.press('Pause');
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
  await timeline.press('Home');
  await expect(lab.consumed).toHaveCount(0);
  await timeline.press('End');
  await expect(lab.ledger).toContainText('stored');
  const [stops, stored] = [await timeline.getAttribute('max'), await lab.ledger.innerText()];
  await timeline.press('Home');
  await expect(lab.consumed).toHaveCount(0);
  for (let reloads = 0; reloads < 2; reloads++) {
    await page.reload();
    await expect(timeline).toHaveValue('0');
    await expect(timeline).toHaveAttribute('max', stops);
  }
  await timeline.press('End');
  await expect(lab.ledger).toHaveText(stored, { useInnerText: true });
});

test('Send stays ready while the page turns to a system for the first time', async ({ lab }) => {
  await lab.open();
  await lab.sendButton.evaluate((button) => {
    new MutationObserver(() => button.toggleAttribute('data-was-disabled', true)).observe(button, {
      attributeFilter: ['disabled'],
    });
  });
  await lab.choose('Kafka');
  await lab.send();
  await lab.expectLedger({ stored: 10 });
  await expect(lab.sendButton).not.toHaveAttribute('data-was-disabled');
});

test("Exit abandons only the shown system's records", async ({ lab }) => {
  await lab.open();
  await lab.press('Pause');
  await lab.send();
  await lab.choose('Kafka');
  await lab.send();
  await lab.expectLedger({ sent: 10 });
  await lab.press('Exit');
  await lab.expectLedger({ abandoned: 10 });
  await lab.choose('Fluvio');
  await lab.press('Play');
  await lab.expectLedger({ acked: 10, abandoned: 0 });
});

test('a change of cluster that would break a step says which, before it happens', async ({ lab }) => {
  await lab.open('?system=kafka');
  await lab.newTopic('safe', 2, 3);
  await lab.more('Change the cluster');
  await lab.set('Brokers', 2);
  await lab.press('Replay on this cluster');
  await expect(lab.dialog.getByRole('alert')).toContainText(/--topic safe.*replication factor/is);
  await lab.press('Cancel');
  await expect(lab.column('replicas', 'safe').first()).toHaveText(/^\d, \d, \d$/);
});

test("a switch to Fluvio's current code names the fault that it would break", async ({ lab }) => {
  await lab.open();
  await lab.type('lab stop fluvio 0');
  await lab.more('Change the cluster');
  await lab.pick('Behave like', 'current');
  await lab.press('Replay on this cluster');
  await expect(lab.dialog.getByRole('alert')).toContainText(/lab stop fluvio 0.*no broker 0/s);
  await lab.press('Change it anyway');
  await expect(lab.column('leader').first()).toHaveText('5001');
});

test('an error stays beside its control, with what was typed, and goes with it', async ({ lab }) => {
  await lab.open('?system=kafka');
  await lab.pick('Topic', 'New topic…');
  await lab.dialog.getByLabel('Name').fill('demo');
  await lab.press('Create');
  await expect(lab.dialog.getByRole('alert')).toContainText('already exists');
  await lab.press('Cancel');
  await lab.moreSettings();
  await lab.moreSettings();
  await lab.page.getByRole('button', { name: /^Configure/ }).click();
  await lab.set('min.insync.replicas', 99_999_999_999);
  await lab.press('Apply');
  await expect(lab.dialog.getByRole('alert')).toContainText('min.insync.replicas');
  await expect(lab.dialog.getByLabel('min.insync.replicas')).toHaveValue('99999999999');
  await lab.press('Cancel');
  await expect(lab.page.getByRole('alert')).toHaveCount(0);
});

test('a double click adds partitions and members that work', async ({ lab, page }) => {
  await lab.open('?system=kafka');
  await page.getByRole('button', { name: 'Add a partition' }).dblclick();
  await expect(lab.column('leo')).toHaveCount(7);
  await lab.show('Details');
  await lab.choose('Groups');
  await lab.details.getByRole('button', { name: 'Add a member' }).dblclick();
  const menus = lab.details.getByRole('button', { name: /^Member .* menu/ });
  await expect(menus.first()).toBeVisible();
  await expect(page.getByText('at rest', { exact: true })).toBeVisible();
  for (let left = await menus.count(); left > 0; left--) {
    await menus.first().click();
    await page.getByRole('menuitem', { name: 'Remove' }).click();
    await expect(menus).toHaveCount(left - 1);
  }
  await expect(lab.details.getByRole('listitem')).toHaveCount(0);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a deserializer that was chosen for one topic does not follow to another', async ({ lab }) => {
  await lab.open('?system=kafka');
  await lab.readingChoices();
  await lab.readingChoices();
  await lab.page.getByLabel('value.deserializer').selectOption({ label: 'Integer' });
  await lab.newTopic('other', 1);
  await lab.send('k:plain text');
  await expect(lab.consumed).toHaveText([/plain text$/]);
});
