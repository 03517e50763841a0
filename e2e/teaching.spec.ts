// The path through the lessons, and what a teacher makes of them.
import { expectAccessible } from './axe';
import { cardOf, LESSONS, lessonIn, PLAN_LINKS, press } from './course';
import { expect, test } from './playground';

function isResultCutOff() {
  const footOf = (selector) => document.querySelector(selector)?.getBoundingClientRect().bottom;
  return footOf('.lesson-body > [aria-live] > .stack') > footOf('.lesson-body');
}

test('the index is a path with a start, and its search says when no lesson answers', async ({ lab, page }) => {
  await lab.open();
  await lab.press('Lessons');
  await expect(lab.dialog.getByRole('listitem')).toHaveCount(LESSONS.length);
  await expect(lab.dialog.getByRole('heading', { level: 3 }).first()).toHaveText(/^1\. First records \d+ min$/);
  const search = page.getByLabel('Search the lessons');
  await search.fill('how do I set up SSL?');
  await search.press('Enter');
  await expect(lab.dialog.getByRole('status')).toHaveText('No lesson answers that.');
  await expectAccessible(page);
  await lab.dialog.getByRole('radio', { name: 'Kafka' }).check();
  await lab.press('Start at the beginning');
  await expect(cardOf(page)).toContainText('Why partitions?');
  await expect(cardOf(page)).toContainText('lab produce kafka');
});

test('a teacher ticks lessons in order, prints them, and hands out a link that plays them', async ({ lab, page }) => {
  await page.addInitScript(() => {
    window.print = () =>
      document.documentElement.setAttribute('data-printed', document.querySelector('.handout h1').textContent);
  });
  await lab.open('?system=kafka');
  await lab.press('Lessons');
  await lab.press('Plan a class');
  await expect(lab.dialog.getByRole('button', { name: 'Present' })).toBeDisabled();
  for (const name of ['I raised linger', 'Is an empty value']) await lab.dialog.getByRole('checkbox', { name }).check();
  await expect(lab.dialog.getByRole('status')).toHaveText('2 lessons, 12 min');
  await expectAccessible(page);

  const handout = page.locator('.handout');
  for (const [button, title, hasAnswers] of [
    ['Print a handout', 'Partition Lab', false],
    ['Print with answers', 'Partition Lab: answers', true],
  ]) {
    await lab.press(button);
    await expect(page.locator('html')).toHaveAttribute('data-printed', title);
    await expect(handout).toBeHidden();
    await page.emulateMedia({ media: 'print' });
    await expect(lab.dialog).toBeHidden();
    await expect(handout.getByRole('heading', { level: 2 })).toHaveText([
      /^1\. I raised linger.*Kafka/,
      /^2\. Is an empty/,
    ]);
    await expect(handout.getByRole('cell', { name: '213 B' })).toHaveCount(Number(hasAnswers));
    await expect(handout.locator('[data-ticked]')).toHaveText(
      hasAnswers ? ['No time at all', '150 ms', 'One', '"bob"', 'null'] : [],
    );
    await page.emulateMedia({ media: 'screen' });
  }

  await page.goto(await page.getByLabel('Link to the class').inputValue());
  await expect(cardOf(page)).toContainText('lab produce kafka clicks');
  for (const name of ['Next', 'Next', 'Next', 'Next lesson', 'Next', 'Next']) await press(page, name);
  await expect(cardOf(page)).toContainText('Challenge: forget Bob');
  await expect(cardOf(page).getByRole('button', { name: /^Next/ })).toHaveCount(0);
  await press(page, 'Leave the lesson');
  await expect(page).not.toHaveURL(/lesson/);
});

test('a handout that is asked for again while it is being made is printed whole', async ({ lab, page }) => {
  await page.addInitScript(() => {
    window.print = () => document.documentElement.setAttribute('data-printed', '');
  });
  await lab.open('?system=kafka');
  await lab.press('Lessons');
  await lab.press('Plan a class');
  for (const name of ['Why partitions?', 'What does a rebalance stop?'])
    await lab.dialog.getByRole('checkbox', { name }).check();
  await lab.dialog.getByRole('button', { name: 'Print with answers' }).click({ clickCount: 3, delay: 30 });
  await expect(page.locator('html')).toHaveAttribute('data-printed');
  await expect(page.locator('.handout article')).toHaveCount(2);
});

test('a list with a mistake is refused before the class begins', async ({ lab, page }) => {
  await lab.open('?lessons=tour,lniger');
  await expect(page.getByText('There is no lesson "lniger"')).toBeVisible();
});

// The manual also offers its first plan in Fluvio.
for (const link of [...PLAN_LINKS, `${PLAN_LINKS[0]}&system=fluvio`]) {
  const parameters = new URLSearchParams(link);
  const ids = parameters.get('lessons').split(',');
  const system = parameters.get('system') ?? lessonIn(ids[0]).system;
  test(`a clicker alone gets through the plan of ${ids.length} lessons in ${system}, and shows every answer`, async ({
    page,
  }) => {
    test.setTimeout(400_000);
    const card = cardOf(page);
    const click = () => page.keyboard.press('PageDown');
    /** The key that skips a run is sent from inside the page, as the run could end while a real one is on its way. */
    async function clickToRun(result) {
      await expect(card.locator('[aria-busy=true]')).toHaveCount(0);
      await click();
      await expect(async () => {
        await page.evaluate(() => {
          if (document.querySelector('.lesson .run')?.textContent.startsWith('Running'))
            document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'PageDown', bubbles: true }));
        });
        await expect(result).toBeVisible({ timeout: 200 });
      }).toPass({ intervals: [0] });
    }
    await page.goto(`./${link}`);
    for (const [number, id] of ids.entries()) {
      const { steps } = lessonIn(id, system);
      for (const [index, { goals, blocks, knob, prediction }] of steps.entries()) {
        await expect(card.getByRole('heading', { level: 2 })).toContainText(`${number + 1}/${ids.length}`);
        await expect(card.locator('footer')).toContainText(`${index + 1} of ${steps.length}`);
        await expect(card.locator('.lesson-body > p').first()).toBeVisible();
        if (goals && blocks.length > 0) await clickToRun(card.getByText(/^Not yet|^That was luck/));
        if (goals) await clickToRun(card.getByText('You did it.'));
        else if (prediction) await clickToRun(card.getByText('The answer:'));
        else if (blocks.length > 0)
          await clickToRun(knob ? card.locator('.before-after') : card.getByText('Run it again'));
        if (await page.evaluate(isResultCutOff)) {
          await click();
          await expect.poll(() => page.evaluate(isResultCutOff)).toBe(false);
          await expect(card.locator('footer')).toContainText(`${index + 1} of ${steps.length}`);
        }
        await click();
      }
    }
    await expect(card.getByRole('button', { name: /^Next/ })).toHaveCount(0);
  });
}
