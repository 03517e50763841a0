import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

// Axe leaves out WCAG 2.2's one rule unless asked.
const ALL_RULES = { rules: { 'target-size': { enabled: true } } };
const COLOUR_RULES = { runOnly: ['color-contrast', 'link-in-text-block'] };

/** Checks the page, or the part that a selector names, against WCAG 2.2 AA in both themes. */
export async function expectAccessible(page, part = 'html') {
  for (const [colorScheme, options] of [
    ['dark', COLOUR_RULES],
    ['light', ALL_RULES],
  ]) {
    await page.emulateMedia({ colorScheme });
    // The legacy mode opens no second page, which halves the time.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .include(part)
      .options({ ...options, resultTypes: ['violations'] })
      .analyze();
    const faults = violations.flatMap(({ nodes }) => nodes.map((node) => `${node.html}: ${node.failureSummary}`));
    expect.soft(faults, `${part}, ${colorScheme}`).toEqual([]);
  }
}
