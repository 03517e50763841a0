// Plays every lesson by its own buttons, in each of its systems.
import { chosenIn, solutionOf } from '../src/features/lessons/lesson';
import { targetsIn } from '../src/features/lessons/pointers';
import { selectorOf } from '../src/ui/lessons/targets';
import { cardOf, LESSONS, lessonIn, openLesson, press, run } from './course';
import { expect, test } from './playground';

// Each test would otherwise store the whole site for offline use, which costs more than its lesson.
test.use({ serviceWorkers: 'block', reducedMotion: 'reduce' });

const SCREENS = [
  { name: 'an embed', query: '&embed', viewport: { width: 640, height: 640 } },
  { name: 'a phone', query: '', viewport: { width: 375, height: 667 } },
  { name: 'a projector', query: '&present', viewport: { width: 1280, height: 720 } },
];

/** The lessons take the screens in turn. With ALL_SCREENS=1, each is played on all of them. */
const screensFor = (turn) => (process.env.ALL_SCREENS ? SCREENS : [SCREENS[turn % SCREENS.length]]);

/** With PICTURES=FOLDER, it also saves the screen there. */
async function expectInView(page, passages, moment) {
  for (const target of targetsIn(passages)) {
    const marked = page.locator(selectorOf(target));
    await expect(marked.first()).toHaveCSS('outline-style', 'solid');
    for (const end of [marked.first(), marked.last()]) await expect(end).toBeInViewport({ ratio: 0.9 });
  }
  if (process.env.PICTURES) {
    const path = `${process.env.PICTURES}/${test.info().title.split(',')[0].replaceAll(' ', '-')}-${moment}.png`;
    await page.mouse.move(0, 0);
    await page.screenshot({ path, animations: 'disabled' });
  }
}

async function playExperiment(page, { prediction, knob }) {
  const card = cardOf(page);
  if (prediction) await card.locator('.answers button').first().click();
  await (knob ? card.locator('.knob button').nth(1).click() : run(page));
  await expect(
    card.locator(prediction ? '.lesson-result' : knob ? '.before-after' : 'text=Run it again'),
  ).toBeVisible();
}

async function playChallenge(lab, step) {
  const { page } = lab;
  const card = cardOf(page);
  if (step.blocks.length === 0) {
    await lab.send();
  } else {
    await run(page);
    await expect(card.locator('.lesson-result')).toContainText(/Not yet|That was luck/);
    await expect(card.locator('.lesson-result')).toBeInViewport({ ratio: 0.9 });
    for (const [at, { index }] of chosenIn(step, solutionOf(step)).entries())
      await card.locator('.choice').nth(at).getByRole('button').nth(index).click();
    await run(page);
  }
  await expect(card.getByText('You did it.')).toBeInViewport();
}

async function leaveAndReturn(page, index) {
  await press(page, 'Back');
  await expect(cardOf(page).locator('footer')).toContainText(`${index} of`);
  await press(page, 'Next');
  await expect(cardOf(page).locator('footer')).toContainText(`${index + 1} of`);
  await expect(cardOf(page).getByText('You did it.')).toBeVisible();
}

const VARIANTS = LESSONS.flatMap(({ id, systems }) => systems.map((system) => lessonIn(id, system)));

for (const [turn, { id, system, steps }] of VARIANTS.entries()) {
  for (const { name, query, viewport } of screensFor(turn)) {
    test(`${id} plays in ${system} on ${name}, with what it points at in view`, async ({ lab, page }) => {
      await page.setViewportSize(viewport);
      await openLesson(page, `${id}&system=${system}${query}`);
      for (const [index, step] of steps.entries()) {
        if (index > 0) await press(page, 'Next');
        await expect(cardOf(page).locator('footer')).toContainText(`${index + 1} of ${steps.length}`);
        await expect(cardOf(page).locator('.lesson-body > p').first()).toBeInViewport();
        await expectInView(page, step.text, `${index + 1}a`);
        if (step.goals) await playChallenge(lab, step);
        else if (step.blocks.length > 0) await playExperiment(page, step);
        await expectInView(page, step.explanation, `${index + 1}b`);
        if (step.goals && step.blocks.length > 0) await leaveAndReturn(page, index);
      }
    });
  }
}
