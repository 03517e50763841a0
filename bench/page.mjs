// Drives the built site in Chromium as a user would, and reports wall-clock times.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from '@playwright/test';
import { findBrowser } from '../scripts/browser.mjs';
import { reportRace, SEND_TARGETS } from './engine.mjs';
import { saveUsualLines } from './inputs.mjs';
import { SYSTEMS } from './lab.mjs';
import { inFreshProcess, inTurns, milliseconds, rate, report, withFolder } from './measure.mjs';

const SAVING_MS = 3000;
const WATCH_MS = 4000;

export async function withSite(use) {
  const server = spawn(process.execPath, ['dist/node/cli.js', 'serve', '--port', '0']);
  const [address] = /http\S+/.exec(await once(server.stdout, 'data'));
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    await withFolder((folder) => use({ address, browser, folder }));
  } finally {
    await browser.close();
    server.kill();
  }
}

/** Adds up the JavaScript heaps, their buffers and the DOM, of the page and of its worker. */
export async function bytesHeldBy(browser) {
  const session = await browser.newBrowserCDPSession();
  const { targetInfos } = await session.send('Target.getTargets');
  let [bytes, lastId] = [0, 0];
  for (const { targetId } of targetInfos.filter(
    ({ type, url }) => ['page', 'worker'].includes(type) && url.startsWith('http'),
  )) {
    const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false });
    const ask = (method) =>
      new Promise((resolve) => {
        const id = ++lastId;
        session.on('Target.receivedMessageFromTarget', ({ message }) => {
          const answer = JSON.parse(message);
          if (answer.id === id) resolve(answer.result);
        });
        void session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) });
      });
    for (let pass = 0; pass < 3; pass++) await ask('HeapProfiler.collectGarbage');
    const { usedSize, embedderHeapUsedSize, backingStorageSize } = await ask('Runtime.getHeapUsage');
    bytes += usedSize + embedderHeapUsedSize + backingStorageSize;
  }
  return bytes;
}

/** Measures the seconds from a click on `button` until the page shows `text`, by the page's own clock. */
export const timeUntilShown = (button, text) =>
  button.evaluate(async (element, wanted) => {
    const startedAt = performance.now();
    element.click();
    while (!document.body.textContent.includes(wanted)) await new Promise((resolve) => setTimeout(resolve, 10));
    return (performance.now() - startedAt) / 1000;
  }, text);

export async function choosePace(page, pace) {
  await page.getByRole('button', { name: /^Time / }).click();
  await page.getByRole('menuitemradio', { name: pace }).click();
}

const acked = (count) => `${count.toLocaleString('en-US')} acked`;

/** Opens a fresh page, attaches a file of `count` lines, and times its first Send. */
async function sendFile({ address, browser }, system, { path, count }, batchBytes) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`${address}?system=${system}`);
  await choosePace(page, 'Instant');
  await page.getByLabel('Topic', { exact: true }).selectOption('New topic…');
  await page.getByRole('dialog').getByLabel('Partitions').fill('12');
  await page.getByRole('button', { name: 'Create' }).click();
  if (batchBytes) {
    await page.getByRole('button', { name: 'More settings' }).click();
    await page.getByLabel('Batch size', { exact: true }).fill(String(batchBytes));
  }
  await page.locator('input[type=file]').first().setInputFiles(path);
  const button = page.getByRole('button', { name: `Send ${count.toLocaleString('en-US')} records` });
  await button.waitFor({ timeout: 120_000 });
  // The page saves an attached file first. That is waited out, because it is not part of a send.
  await page.waitForTimeout(SAVING_MS);
  return { page, button, seconds: await timeUntilShown(button, acked(count)) };
}

/** Makes a job for `inTurns` that gives the times of a fresh page's first and third Send. */
export const inFreshPage = (site, system, input, batchBytes) => async () => {
  const { page, button, seconds: cold } = await sendFile(site, system, input, batchBytes);
  await timeUntilShown(button, acked(2 * input.count));
  const warm = await timeUntilShown(button, acked(3 * input.count));
  await page.close();
  return { cold, warm };
};

/** The peer needs Node, so it runs in a fresh process, and is timed by the wall clock as the page is. */
export const peerByTheWall = (input) => () => {
  const { coldWall, warmWall } = inFreshProcess('encode', { peer: 'platformatic', input })();
  return { cold: coldWall, warm: warmWall };
};

/** Measures frame times and the longest main-thread task, while `motion` runs on every frame. */
const watchFrames = (page, motion) =>
  page.evaluate(
    async ([motion, durationMs]) => {
      const list = document.querySelector('[role=listbox]');
      const slider = document.querySelector('[aria-label=Timeline]');
      const isReplaying = () => document.querySelector('.clock').textContent.includes('replaying');
      let movedAt = 0;
      let replayingAt = 0;
      const motions = {
        none() {},
        scroll: (part) => list.scrollTo(0, (list.scrollHeight / 2) * (1 - part)),
        drag(part) {
          const stop = String(Math.floor(slider.max * (1 - part / 4)));
          if (stop === slider.value) return;
          Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(slider, stop);
          slider.dispatchEvent(new Event('input', { bubbles: true }));
          movedAt = performance.now();
        },
      };
      const frames = [];
      let longestTask = 0;
      const observer = new PerformanceObserver((tasks) => {
        longestTask = Math.max(longestTask, ...tasks.getEntries().map(({ duration }) => duration));
      });
      observer.observe({ type: 'longtask' });
      const startedAt = await new Promise(requestAnimationFrame);
      for (let last = startedAt; last < startedAt + durationMs; ) {
        motions[motion]((last - startedAt) / durationMs);
        const now = await new Promise(requestAnimationFrame);
        frames.push(now - last);
        last = now;
        if (isReplaying()) replayingAt = performance.now();
      }
      observer.disconnect();
      for (; isReplaying(); replayingAt = performance.now()) await new Promise(requestAnimationFrame);
      return {
        p95: frames.sort((a, b) => a - b)[Math.floor(0.95 * frames.length)],
        longestTask,
        settleSeconds: (replayingAt - movedAt) / 1000,
      };
    },
    [motion, WATCH_MS],
  );

/** Measures frames under the panel's steady traffic, at its first rate and at its highest. */
async function keepSending(page, idle) {
  await page.getByRole('button', { name: 'Close the file' }).click();
  await page.getByRole('button', { name: 'Send 10 records' }).waitFor();
  await page.getByRole('switch').click();
  for (const perSecond of ['20', '1000']) {
    await page.getByLabel('Sending rate').selectOption(perSecond);
    await page.waitForTimeout(1500);
    const { p95 } = await watchFrames(page, 'none');
    const title = `95th-percentile frame, Keep sending ${perSecond} a second / idle`;
    report(title, p95 / idle.p95, { atMost: 1.25 }, `${p95.toFixed(1)} ms`);
  }
  await page.getByRole('switch').click();
}

async function watchSmoothness(site) {
  const { page, seconds: sendSeconds } = await sendFile(site, 'kafka', saveUsualLines(site.folder));
  const idle = await watchFrames(page, 'none');
  const dragging = await watchFrames(page, 'drag');
  report(
    '95th-percentile frame, dragging the timeline / idle',
    dragging.p95 / idle.p95,
    { atMost: 1.25 },
    `${dragging.p95.toFixed(1)} ms`,
  );
  report(
    'reaching the last position / computing the run once',
    dragging.settleSeconds / sendSeconds,
    { atMost: 1.2 },
    milliseconds(dragging.settleSeconds),
  );

  await page.getByRole('button', { name: 'Play' }).click();
  await page.getByText('at rest').waitFor();
  await choosePace(page, 'Real time');
  await keepSending(page, idle);
  await page.getByRole('button', { name: 'Terminal' }).click();
  await page
    .getByRole('textbox', { name: 'Command' })
    .fill('lab generate --count 1000000 --keys 1000 --rate 100000 | lab produce kafka topic-2 --key-separator :');
  await page.keyboard.press('Enter');
  await page.waitForTimeout(1500);
  const sent = async () => Number((await page.locator('[data-count=sent]').innerText()).replace(/\D/g, ''));
  const before = await sent();
  const busy = await watchFrames(page, 'scroll');
  const intake = rate((await sent()) - before, WATCH_MS / 1000);
  report(
    '95th-percentile frame, streaming and scrolling / idle',
    busy.p95 / idle.p95,
    { atMost: 1.25 },
    `${busy.p95.toFixed(1)} ms, taking ${intake}`,
  );
  report('longest task over 50 ms / three idle frames', busy.longestTask / (3 * idle.p95), { atMost: 1 });
  await page.close();
}

export const smoothness = () => withSite(watchSmoothness);

export const page = () =>
  withSite(async (site) => {
    const input = saveUsualLines(site.folder);
    const { peer, ...ours } = await inTurns({
      kafka: inFreshPage(site, 'kafka', input),
      fluvio: inFreshPage(site, 'fluvio', input),
      peer: peerByTheWall(input),
    });
    for (const system of SYSTEMS)
      reportRace(`${system} Send in the page / platformatic encoder`, input.count, ours[system], peer, SEND_TARGETS);
  });
