import { readFileSync } from 'node:fs';
import { expectAccessible } from './axe';
import { cardOf, choose, LESSONS, openLesson, press, run } from './course';
import { expect, test } from './playground';

async function writeOwn(lab, text) {
  await lab.press('Lessons');
  await lab.press('Write or open your own lesson');
  await lab.page
    .getByLabel('Lesson file')
    .setInputFiles({ name: 'mine.md', mimeType: 'text/markdown', buffer: Buffer.from(text) });
}

test('a first visit is offered the tour, which is played on the real controls', async ({ lab, page }) => {
  await lab.open();
  await lab.press('Two-minute tour');
  await expect(cardOf(page)).toContainText('This one has 5.');
  await lab.send();
  await expect(cardOf(page)).toContainText('You did it.');
  await press(page, 'Next');
  await lab.expectConsumed(10);
  await press(page, 'Next');
  await press(page, 'Next');
  await expect(cardOf(page).getByRole('img', { name: 'Not reached' })).toBeVisible();
  await expect(lab.flow).toContainText('220 B');
  await choose(page, 'Its key', 'rafael');
  await run(page);
  await expect(cardOf(page)).toContainText('You did it.');

  await page.goto('./');
  await lab.press('Lessons');
  await expect(lab.dialog).toContainText(`1 of ${LESSONS.length} solved`);
  await expect(lab.flow.getByText('Two-minute tour')).toHaveCount(0);
});

test('a prediction is followed by before and after, side by side', async ({ lab, page }) => {
  await lab.open();
  await lab.press('Lessons');
  await page.getByLabel('Search the lessons').fill('why is it slow with linger');
  await expectAccessible(page);
  await page.getByLabel('Search the lessons').press('Enter');
  await press(page, 'Next');
  await expect(page).toHaveURL(/lesson=linger&step=2/);
  await expect(lab.flow).toContainText('213 B');
  await press(page, 'No time at all');
  await press(page, 'Does not wait');
  await expect(cardOf(page)).toContainText('Not quite. The answer: About ten seconds');
  await expect(page.getByRole('table', { name: 'Before and after' }).getByRole('cell')).toHaveText([
    '3',
    '1',
    '30 s',
    '10 s',
    '213 B',
    '91 B',
  ]);
  await expect(lab.flow).toContainText('91 B');
  await expectAccessible(page);
  await page.reload();
  await expect(cardOf(page)).toContainText('2 of 4');
});

test('each system keeps its own predictions, through a reload', async ({ page }) => {
  const turnTo = (system) => page.getByRole('radio', { name: system }).click();
  await openLesson(page, 'linger&step=2');
  await press(page, 'No time at all');
  await press(page, 'Does not wait');
  await expect(cardOf(page)).toContainText('Not quite.');
  await turnTo('Kafka');
  await expect(cardOf(page)).toContainText('How long does it take now?');
  await expect(page).toHaveURL(/system=kafka/);
  await expect(cardOf(page)).not.toContainText('Not quite.');
  await page.reload();
  await expect(cardOf(page)).toContainText('How long does it take now?');
  await expect(page).toHaveURL(/system=kafka/);
  await turnTo('Fluvio');
  await expect(cardOf(page)).toContainText('Not quite. The answer: About ten seconds');
});

test('a prediction that was not run, and a solved challenge, are as they were left', async ({ page }) => {
  const guess = cardOf(page).getByRole('button', { name: 'No time at all' });
  await openLesson(page, 'linger&step=2');
  await guess.click();
  await press(page, 'Back');
  await press(page, 'Next');
  await expect(guess).toHaveAttribute('aria-pressed', 'true');

  await openLesson(page, 'tour&step=4');
  await choose(page, 'Its key', 'rafael');
  await run(page);
  await expect(cardOf(page)).toContainText('You did it.');
  await press(page, 'Back');
  await expect(cardOf(page)).toContainText('3 of 5');
  await press(page, 'Next');
  await expect(cardOf(page)).toContainText('You did it.');
});

test('a challenge without Wrong: or Timing: is judged on the cluster, however it got there', async ({ lab, page }) => {
  await lab.open();
  await writeOwn(lab, readFileSync('src/testing/fixtures/lesson-v1.md', 'utf8'));
  await press(page, 'Next');
  await press(page, 'Next');
  await run(page);
  await expect(cardOf(page).getByRole('listitem').first()).toContainText('different keys: 0');
  await lab.type('fluvio topic create mine -p 2; fluvio produce mine -f records.txt --key-separator :');
  await expect(cardOf(page)).toContainText('You did it.');
  await lab.set('Your answer', 'fluvio topic create one; fluvio produce one -f records.txt --key-separator :');
  await run(page);
  await expect(cardOf(page)).toContainText('Not yet.');
});

test('a choice changes the command beside it, and a wrong one gets its own reply', async ({ lab, page }) => {
  await openLesson(page, 'same-key&step=3');
  await choose(page, 'Key', "The user's name");
  await choose(page, 'Partitions', '1');
  await expect(cardOf(page).locator('mark')).toHaveText(['1', '--key-separator :']);
  await expect(lab.flow.locator('.log')).toHaveCount(1);
  await run(page);
  await expect(cardOf(page)).toContainText('only one consumer can read at a time');
  await expectAccessible(page);
  await page.reload();
  await expect(cardOf(page)).toContainText('only one consumer can read at a time');
  await choose(page, 'Partitions', '2');
  await expect(cardOf(page)).not.toContainText('Not yet');
  await lab.press('Undo');
  await expect(cardOf(page)).toContainText('only one consumer can read at a time');
});

test("a goal shows a record's characters as they are, without joining them into signs", async ({ page }) => {
  await openLesson(page, 'separator&step=3');
  await run(page);
  await expect(cardOf(page).locator('.goals .hint', { hasText: '1=>{' })).toHaveCSS('font-variant-ligatures', 'none');
});

test('on a phone, the note of a lost payment stays inside its log', async ({ lab, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await openLesson(page, 'acks&system=fluvio&step=3');
  await run(page);
  await expect(cardOf(page)).toContainText('Not yet');
  const note = await lab.flow.getByText('1 lost', { exact: true }).boundingBox();
  const log = await lab.flow.locator('.log').first().boundingBox();
  expect(note.x + note.width).toBeLessThanOrEqual(log.x + log.width);
});

test('an answer that passes by luck is refused, and can be watched failing', async ({ lab, page }) => {
  await openLesson(page, 'flush&step=3');
  await choose(page, 'Linger', '5 ms');
  await run(page);
  await expect(cardOf(page)).toContainText('That was luck: it fails when the program exits at once.');
  await lab.expectLedger({ stored: 3 });
  await press(page, 'Watch it fail');
  await lab.expectLedger({ abandoned: 3 });
  await expect(cardOf(page)).not.toContainText('You did it.');
});

test('a prediction cannot be changed once its run has begun', async ({ lab, page }) => {
  await page.goto('./?lesson=linger&step=2');
  await press(page, 'No time at all');
  await lab.press('Pause');
  await press(page, 'Does not wait');
  await expect(cardOf(page).getByRole('button', { name: 'About ten seconds' })).toBeDisabled();
});

test('lessons follow the chosen system, through a lesson that has only another', async ({ lab, page }) => {
  await lab.open('?system=kafka');
  await lab.press('Two-minute tour');
  await press(page, 'Next');
  await press(page, 'Next');
  await expect(cardOf(page)).toContainText('kafka-console-producer');
  await page.getByRole('radio', { name: 'Fluvio' }).click();
  await expect(cardOf(page)).toContainText('fluvio produce demo');
  await expect(page).toHaveURL(/system=fluvio&lesson=tour&step=3/);
  await page.getByRole('radio', { name: 'Venice' }).click();
  await expect(page.getByText('This lesson is about Fluvio and Kafka.')).toBeVisible();

  await page.goto('./?system=kafka&lessons=smartmodule,first-record&step=3');
  await expect(cardOf(page)).toContainText('fluvio produce payments');
  await expect(cardOf(page).locator('header')).toContainText('Fluvio');
  await press(page, 'Next lesson');
  await expect(cardOf(page)).toContainText('kafka-console-consumer');
  await page.reload();
  await expect(cardOf(page).getByRole('heading', { level: 2 })).toContainText('2/2');
  await expect(cardOf(page)).toContainText('kafka-console-consumer');
  await press(page, 'Back');
  await expect(cardOf(page)).toContainText('Challenge: keep a secret');
});

test('a step shows only the controls that it needs, and they come back afterwards', async ({ lab, page }) => {
  const others = [page.getByRole('button', { name: 'Network menu' }), lab.producer.getByText('Compression')];
  await openLesson(page, 'tour');
  await expect(lab.records).toBeEditable();
  for (const control of others) await expect(control).toHaveCount(0);
  await press(page, 'Leave the lesson');
  for (const control of others) await expect(control).toBeVisible();
});

test('a step draws only the actors that it needs, and free play brings the others back', async ({ lab, page }) => {
  await openLesson(page, 'why-partitions&system=kafka&step=3');
  await expect(lab.flow.locator('.member')).toHaveCount(3);
  await expect(lab.flow.locator('.producer-actor')).toHaveCount(0);
  await expect(lab.flow.getByText(/commit/)).toHaveCount(0);
  const lastCells = lab.flow.locator('.lane .batch:last-of-type .cell:last-child text');
  await expect.poll(async () => (await lastCells.allTextContents()).sort()).toEqual(['or', 'pa', 'sh']);
  await press(page, 'Next');
  await press(page, 'Free play');
  await expect(lab.flow.locator('.partitioner')).toBeVisible();
});

test("a key keeps its colour through the tour's steps", async ({ lab, page }) => {
  const colours = () =>
    Promise.all(
      ['rafael', 'samuel', 'tabitha'].map((key) =>
        lab.flow
          .locator(`.cell.stored[data-key=${key}] rect`)
          .first()
          .evaluate((cell) => getComputedStyle(cell).fill),
      ),
    );
  await openLesson(page, 'tour');
  await lab.send();
  await expect(cardOf(page)).toContainText('You did it.');
  const first = await colours();
  expect(new Set(first).size).toBe(3);
  for (const heading of ['Ask why', 'Use the real commands', 'Your turn']) {
    await press(page, 'Next');
    await expect(cardOf(page)).toContainText(heading);
    if (heading.startsWith('Use')) await run(page);
    await expect.poll(colours).toEqual(first);
  }
});

test("leaving a lesson brings back the user's work, and free play keeps the lesson's", async ({ lab, page }) => {
  await lab.open();
  await lab.send('me:mine');
  await lab.expectLedger({ stored: 1 });
  const start = async () => {
    await lab.press('Lessons');
    await lab.dialog.getByRole('button', { name: 'out of order' }).click();
    await press(page, 'Next');
    await press(page, 'Next');
    await press(page, 'Run it');
    await expect(cardOf(page)).toContainText('Not yet.');
  };
  await start();
  await press(page, 'Leave the lesson');
  await expect(lab.records).toHaveValue('me:mine');
  await expect(lab.consumed).toHaveText([/mine/]);
  await expect(page).not.toHaveURL(/lesson/);

  await start();
  await press(page, 'Free play');
  await expect(lab.producer.getByLabel('Topic', { exact: true })).toHaveValue('events');
  await lab.expectLedger({ stored: 10 });
  await lab.press('Undo');
  await press(page, 'Leave the lesson');
  await expect(lab.consumed).toHaveText([/mine/]);
});

test('terms are defined on hover and on focus', async ({ lab, page }) => {
  await lab.open();
  // The headers are buttons only in a table that is long enough to be worth sorting.
  await lab.newTopic('more', 2);
  const tip = page.getByRole('tooltip');
  await page.getByRole('columnheader').getByRole('button', { name: 'LEO' }).hover();
  await expect(tip).toContainText('Log end offset');
  await page.getByRole('columnheader').getByRole('button', { name: 'HW' }).focus();
  await expect(tip).toContainText('High watermark');
  await page.keyboard.press('Escape');
  await expect(tip).toHaveCount(0);
  await lab.producer.getByText('Linger', { exact: true }).hover();
  await expect(tip).toContainText('waits for more records');
  await openLesson(page, 'first-record&step=2');
  await cardOf(page).getByText('offset', { exact: true }).focus();
  await expect(tip).toContainText('place in its partition');
});

test("a teacher's lesson is checked, keeps markup as text, and travels in a link", async ({ lab, page, browser }) => {
  const markup = '<img src=x onerror="throw 1"> [link](javascript:alert(1))';
  const lesson = (fact) =>
    `\uFEFF# Mine <b>\r\n## One\r\n${markup} {{${fact}}}\r\n\`\`\`sh\r\nfluvio topic create t -p 7\r\n\`\`\``;
  await lab.open();
  await writeOwn(lab, lesson('partitons'));
  await expect(lab.dialog.getByRole('alert')).toContainText('line 3: there is no fact "partitons"');
  await page.getByLabel('Lesson Markdown').fill(lesson('partitions'));
  await lab.press('Check and play');
  await expect(cardOf(page)).toContainText(`${markup} 7`);
  await expect(cardOf(page).locator('img, a')).toHaveCount(0);

  await lab.press('Share');
  const link = lab.dialog.getByRole('textbox').first();
  await expect(link).toHaveValue(/#./);
  const pupil = await browser.newPage();
  await pupil.goto(await link.inputValue());
  await expect(cardOf(pupil)).toContainText(`${markup} 7`);
  await pupil.close();
});

test('an unknown lesson says so', async ({ lab, page }) => {
  await lab.open('?lesson=__proto__');
  await expect(page.getByText('There is no lesson "__proto__"')).toBeVisible();
});

test('an embedded lesson works with storage blocked, and takes no focus', async ({ lab: { page } }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('blocked', 'SecurityError');
      },
    }),
  );
  await page.goto('./?embed&lesson=separator&step=3');
  await expect(cardOf(page).getByRole('group', { name: 'Separator' })).toBeVisible();
  await expect(page.locator(':focus')).toHaveCount(0);
  await expect(page.getByText('two-minute tour')).toHaveCount(0);
  await choose(page, 'Separator', '=>');
  await run(page);
  await expect(cardOf(page)).toContainText('You did it.');
});

test("a presenter's clicker steps through a lesson", async ({ lab: { page } }) => {
  await openLesson(page, 'same-key&present');
  for (const shown of ['Run it again', 'Just show me', 'The answer: Two or three', 'Challenge']) {
    await page.keyboard.press('PageDown');
    await expect(cardOf(page)).toContainText(shown);
  }
  await page.keyboard.press('PageUp');
  await expect(cardOf(page)).toContainText('2 of 4');
});

test('on a phone, the card and Flow share the screen', async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openLesson(page, 'same-key');
  await expect(cardOf(page)).toBeInViewport({ ratio: 1 });
  await expect(lab.flow).toBeInViewport({ ratio: 0.9 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
});

// Fluvio's documentation gives rafael five records. The other step's lines are its own commands and their output.
for (const [query, firstLine] of [
  ['tour&step=3&system=fluvio', '[rafael] create account'],
  ['first-record&step=1&system=fluvio', '$ fluvio topic create greetings'],
])
  test(`on a phone, a lesson's terminal has room for a command's output: ${query}`, async ({ lab, page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await openLesson(page, query);
    await run(page);
    await expect(cardOf(page)).toContainText('Run it again');
    await expect(lab.output.getByText(firstLine, { exact: true })).toBeInViewport({ ratio: 0.9 });
    await expect(lab.command).toBeInViewport({ ratio: 0.9 });
    await expect(lab.flow).toBeInViewport({ ratio: 1 });
  });

test('on a phone, a lesson can change its system, and a selected record is explained in view', async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openLesson(page, 'tour&step=2');
  await page.getByRole('radio', { name: 'Kafka' }).click();
  await expect(lab.flow).toContainText('Broker 1');
  await lab.consumed.last().click();
  await expect(lab.details.getByText(/murmur2/).first()).toBeInViewport();
});

test('a term that comes to lie under a resting mouse is defined only once the mouse moves', async ({ page }) => {
  await openLesson(page, 'first-record');
  const term = cardOf(page).locator('abbr').first();
  const { x, y } = await term.boundingBox();
  await term.evaluate(({ style }) => style.setProperty('margin-left', '100px'));
  await page.mouse.move(x + 4, y + 8);
  await term.evaluate(({ style }) => style.removeProperty('margin-left'));
  await expect.poll(() => term.evaluate((element) => element.matches(':hover'))).toBe(true);
  await page.waitForTimeout(500);
  await expect(page.getByRole('tooltip')).toHaveCount(0);
  await page.mouse.move(x + 6, y + 8);
  await expect(page.getByRole('tooltip')).toBeVisible();
});
