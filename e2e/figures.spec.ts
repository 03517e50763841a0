import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, Playground, test } from './anywhere.hosts';
import { expectAccessible } from './axe';

const BUDGET_BYTES = 120_000;
const SITE_POLICY = "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'";

const figure = (attributes, inside = '') => `<partition-lab ${attributes}>${inside}</partition-lab>`;
const loader = (site) => `<script src="${site}embed.js"></script>`;
const heightOf = async (locator) => (await locator.boundingBox()).height;

test.use({ serviceWorkers: 'block' });

test('a reader types a key, and opens the same scenario in the full page', async ({ page, context }) => {
  await page.goto('./?figure=partitioner&system=fluvio&partitions=5');
  // Fluvio's documentation has these two keys in partitions 3 and 4.
  await page.getByLabel('Key', { exact: true }).fill('samuel');
  await expect(page.getByRole('status')).toContainText('Partition 4');
  await page.getByLabel('Key', { exact: true }).fill('rafael');
  await expect(page.getByRole('status')).toContainText('Partition 3');
  const [opened] = await Promise.all([
    context.waitForEvent('page'),
    page.getByRole('link', { name: 'Open in Partition Lab' }).click(),
  ]);
  await new Playground(opened).expectLedger({ acked: 9 });
});

test('the link opens where the figure starts, after its set-up', async ({ page }) => {
  await page.goto('figure.html?figure=commits');
  const address = await page.getByRole('link').getAttribute('href');
  // The set-up sleeps for 11.5 s, while the group forms.
  expect(address).toMatch(/&at=11500&panel&end$/);
  await page.goto(address);
  await expect(page.locator('.time-status')).toContainText(/00:1[1-9]\./, { timeout: 4000 });
});

// Each command is what the real tool needs for the setting at that position of the knob.
for (const [query, command] of [
  ['linger&system=kafka&knob=95', /linger\.ms=95\b/],
  ['linger&system=fluvio&knob=95', /--linger 95ms/],
  ['batch-size&system=kafka&positions=300,700&knob=700', /batch\.size=700\b/],
  ['compression&system=kafka', /--topic zstd.*--compression-codec zstd/s],
  ['acks&system=kafka&knob=0', /acks=0/],
  ['acks&system=fluvio&knob=all', /--isolation read_committed/],
  ['retries&system=kafka&knob=false', /enable\.idempotence=false/],
  ['no-key&system=kafka&knob=Sarama', /not as sarama/],
])
  test(`the link gives the producer panel the figure's settings: ${query}`, async ({ page }) => {
    await page.goto(`figure.html?figure=${query}`);
    await page.goto(await page.getByRole('link').getAttribute('href'));
    const lab = new Playground(page);
    await lab.pace('Instant');
    await lab.moreSettings();
    await expect(lab.producer.locator('.real-command')).toContainText(command);
  });

for (const [query, records] of [
  ['add-partitions&keys=berlin%20lagos', /^(berlin|lagos):.+\n(berlin|lagos):.+$/],
  ['clients&key=zo%C3%AB', /^zoë:sarama$/],
  ['compression&knob=2', /^\{.*\}\n\{.*\}$/],
])
  test(`the link gives the producer panel the figure's records: ${query}`, async ({ page }) => {
    await page.goto(`figure.html?figure=${query}`);
    await page.goto(await page.getByRole('link').getAttribute('href'));
    const lab = new Playground(page);
    await expect(lab.records).toHaveValue(records);
    await expect(lab.sendButton).toBeEnabled();
  });

test("a Send while a figure's transaction is open does not fence it", async ({ page }) => {
  await page.goto('figure.html?figure=transactions');
  await page.goto(await page.getByRole('link').getAttribute('href'));
  const lab = new Playground(page);
  await lab.producer.getByRole('button', { name: /^Send / }).click();
  await lab.pace('Instant');
  await expect(page.locator('.time-status')).toContainText('at rest');
  await expect(page.locator('body')).toContainText('10 sent, 10 stored, 0 failed');
});

test("the compression figure's link opens where its run ends, on the topic of the panel's codec", async ({ page }) => {
  await page.goto('figure.html?figure=compression&system=kafka&knob=50');
  await page.goto(await page.getByRole('link').getAttribute('href'));
  await expect(page.locator('[data-count=stored]')).toContainText('50');
  expect(await page.getByLabel('Topic', { exact: true }).inputValue()).toBe('zstd');
});

test('the link changes no setting that the figure leaves alone', async ({ page }) => {
  const lab = new Playground(page);
  await page.goto('figure.html?figure=linger&system=fluvio&knob=95');
  await page.goto(await page.getByRole('link').getAttribute('href'));
  await expect(lab.producer.getByRole('textbox', { name: 'Linger' })).toHaveValue('95ms');
  await expect(lab.producer).not.toContainText('changed');
});

test('figures work from another origin, under strict policies, through one frame and one worker', async ({
  page,
  host,
  baseURL,
}) => {
  const origin = new URL(baseURL).origin;
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${origin}; frame-src ${origin}">`;
  const body =
    figure('figure="linger"') +
    figure('figure="compression" records="aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"');
  await page.goto(host.page(body, policy + loader(baseURL)));
  await page.getByRole('slider', { name: 'linger.ms' }).press('Home');
  await expect(page.getByRole('status')).toContainText([/^40 requests/, /smaller/]);
  expect(await heightOf(page.getByRole('figure').first())).toBe(340);
  expect([page.frames().length - 1, page.workers().length]).toEqual([1, 1]);
});

test('the essay is accessible, and needs no more than the documented policy', async ({ page, host }) => {
  host.headers['content-security-policy'] = SITE_POLICY;
  const [errors, requested] = [[], []];
  page.context().on('request', (request) => requested.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`${host.site}how-partitioning-works.html`);
  for (const element of await page.locator('partition-lab').all()) {
    await element.scrollIntoViewIfNeeded();
    await expect(element.getByRole('status')).toBeVisible();
  }
  expect(errors).toEqual([]);
  expect(requested.filter((url) => url.includes('/films/engine-'))).toEqual([]);
  await expectAccessible(page);
});

test('on a phone, every figure of the gallery has its height from the start, and fits in it', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('figures.html');
  await expect(page.locator('partition-lab')).toHaveCount(17);
  const pageSize = () => page.evaluate(() => [document.documentElement.scrollWidth, document.body.scrollHeight]);
  const before = await pageSize();
  for (const element of await page.locator('partition-lab').all()) {
    await element.scrollIntoViewIfNeeded();
    await expect(element.getByRole('status')).toBeVisible();
    expect(await heightOf(element)).toBe(460);
    const overflow = (box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
    expect(await element.getByRole('figure').evaluate(overflow)).toEqual([0, 0]);
    // A shape whose rule has left the shared style sheets would be filled with the default black.
    const unstyled = (svg) =>
      [...svg.querySelectorAll('rect, circle, .owns, .wire, .cursor path')]
        .filter((shape) => getComputedStyle(shape).fill === 'rgb(0, 0, 0)')
        .map((shape) => shape.outerHTML);
    expect(await element.getByRole('img').evaluate(unstyled)).toEqual([]);
  }
  expect(await pageSize()).toEqual([360, before[1]]);
  await page.locator('#acks').getByRole('radio', { name: 'Fluvio' }).check();
  await expect(page.locator('#acks').getByRole('img')).toContainText('SPU 0');
  await expectAccessible(page);
});

for (const width of [400, 800])
  test(`with embed.css, nothing moves when embed.js runs, at ${width} px`, async ({ page, host }) => {
    await page.setViewportSize({ width, height: 700 });
    const figures =
      figure('figure="linger"') + figure('figure="own"', '<pre>#\n\n</pre>') + figure('figure="own"', '# A');
    await page.goto(host.page(`${figures}<p>The end</p>`, `<link rel="stylesheet" href="${host.site}embed.css">`));
    const before = await page.getByText('The end').boundingBox();
    await page.addScriptTag({ url: `${host.site}embed.js` });
    await expect(page.getByRole('status')).toBeVisible();
    expect(await page.getByText('The end').boundingBox()).toEqual(before);
  });

test('the switches of commits and transactions change what each reader is handed', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('figures.html#transactions');
  const [commits, transactions] = [page.locator('#commits'), page.locator('#transactions')];
  await expect(transactions).toBeInViewport();
  await transactions.getByRole('radio', { name: 'hangs' }).check();
  await expect(transactions.getByRole('img')).toContainText(/read_uncommitted\s*up to date.*read_committed\s*waiting/);
  await commits.scrollIntoViewIfNeeded();
  await commits.getByRole('radio', { name: 'before work' }).check();
  await expect(commits.getByRole('status')).toContainText('2 skipped');
  await expect(commits.getByRole('img')).toContainText('Offsets 6 and 7 were skipped.');
});

test('a Japanese key stays inside its boxes', async ({ page }) => {
  await page.goto('figure.html?figure=partitioner&key=東京都渋谷区の注文番号と配送先');
  await expect(page.getByRole('status')).toBeVisible();
  const spills = (svg) =>
    [...svg.querySelectorAll('.partitioner, .cell')]
      .filter((group) => group.getBBox().width > group.querySelector('rect').getBBox().width + 0.5)
      .filter((group) => !group.querySelector('.wire') || group.querySelector('text').getBBox().x < 0)
      .map((group) => group.textContent);
  expect(await page.getByRole('img').evaluate(spills)).toEqual([]);
});

test('a figure moves in view, and rests off screen or when paused', async ({ page, host }) => {
  await page.clock.install();
  await page.goto(host.page(`${figure('figure="linger"')}<div style="height:3000px"></div>`, loader(host.site)));
  const picture = page.getByRole('img');
  async function moves() {
    const before = await picture.innerHTML();
    await page.clock.runFor(4000);
    await page.evaluate(() => Promise.resolve());
    return before !== (await picture.innerHTML());
  }
  await expect.poll(moves).toBe(true);
  await page.evaluate(() => scrollTo(0, 2000));
  await expect(picture).toHaveAttribute('data-resting');
  await expect.poll(moves).toBe(false);
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect.poll(moves).toBe(false);
  await page.getByRole('button', { name: 'Play' }).press('Enter');
  await expect.poll(moves).toBe(true);
});

test("a figure takes the host's theme and a given accent, and none of its other styles", async ({ page, host }) => {
  const styles =
    '<style>* { letter-spacing: 9px; text-transform: uppercase; --surface: red } .dark { color: #eee }</style>';
  await page.goto(
    host.page(figure('figure="compression" accent="rgb(200, 0, 100)" font="Georgia"'), styles + loader(host.site)),
  );
  const frame = page.getByRole('figure');
  await expect(frame).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await expect(page.locator('.bar.best')).toHaveCSS('fill', 'rgb(200, 0, 100)');
  await expect(page.getByRole('status')).toHaveCSS('text-transform', 'none');
  await expect(page.getByRole('status')).toHaveCSS('font-family', 'Georgia');
  await page.evaluate(() => document.body.classList.add('dark'));
  await expect(frame).toHaveCSS('color-scheme', 'dark');
});

test("an author's own figure runs, and a mistake names its cause", async ({ page, host }) => {
  const [, source] = /^````md\n(.*?)^````$/ms.exec(readFileSync('docs/figures.md', 'utf8'));
  const own = (text) => figure('figure="own"', `<pre>${text}</pre>`);
  await page.setViewportSize({ width: 800, height: 1500 });
  const body =
    own(source) +
    own(source.replace('Draw: partitions', 'Draw: pie')) +
    figure('figure="lingr"') +
    figure('figure="acks" ack="1"') +
    figure('figure="linger" accent="ff0066"');
  await page.goto(host.page(body, loader(host.site)));
  await expect(page.getByRole('status')).toContainText('busiest partition');
  await expect(page.getByRole('alert')).toContainText([
    /Line 6: there is no drawing "pie"/,
    /no figure "lingr"/,
    /no attribute "ack"/,
    /needs a CSS colour.*got "ff0066"/,
  ]);
});

test('the first figure is within its budget, and a later one needs only its film', async ({ page, context }) => {
  const paths = [];
  context.on('request', (request) => paths.push(new URL(request.url()).pathname.replace(/\/$/, '/index.html')));
  await page.goto('figure.html?figure=linger');
  await expect(page.getByRole('status')).toBeVisible();
  const sizes = paths.splice(0).map((path) => gzipSync(readFileSync(`dist/site${path}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(BUDGET_BYTES);
  await page.evaluate((html) => document.body.insertAdjacentHTML('beforeend', html), figure('figure="venice-read"'));
  await expect(page.getByRole('status')).toHaveCount(2);
  expect(paths).toEqual(['/films/venice-read.json']);
});

for (const query of [
  'figure=partitioner&system=kafka&key=bob&partitions=12',
  'figure=partitioner&system=fluvio&key=bob&partitions=12',
  'figure=linger&system=kafka&rate=50',
  'figure=add-partitions&system=kafka&keys=a',
])
  test(`a figure that is run in the browser is within the budget too: ${query}`, async ({ page, context }) => {
    const paths = new Set();
    context.on('request', (request) => paths.add(new URL(request.url()).pathname));
    await page.goto(`figure.html?${query}`);
    await expect(page.getByRole('status')).toBeVisible();
    const sizes = [...paths].map((path) => gzipSync(readFileSync(`dist/site${path}`)).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(BUDGET_BYTES);
  });

test('a result says that it is the outcome, and turns red only when the picture has reached it', async ({ page }) => {
  await page.clock.install();
  await page.goto('figure.html?figure=acks');
  const large = page.getByRole('status').locator('b');
  await expect(large).toHaveAttribute('data-time', 'Outcome');
  const colour = () => large.evaluate((element) => getComputedStyle(element).color);
  const grey = await page.getByRole('link').evaluate((link) => getComputedStyle(link).color);
  expect(await colour()).toBe(grey);
  await expect
    .poll(
      async () => {
        await page.clock.runFor(1000);
        return colour();
      },
      { intervals: [0] },
    )
    .not.toBe(grey);
  await expect(page.getByRole('img')).toContainText(/lost/i);
});

test("the figures in an author's pages are recorded with the site, and then need no engine", async ({
  page,
  context,
}) => {
  const docs = test.info().outputPath('docs');
  const [, source] = /^````md\n(.*?)^````$/ms.exec(readFileSync('docs/figures.md', 'utf8'));
  const body =
    figure('figure="compression" records="aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"') +
    figure('figure="own"', `<pre>\n${source.replace(/^(?=.)/gm, '  ')}</pre>`);
  mkdirSync(`${docs}/guide`, { recursive: true });
  writeFileSync(`${docs}/guide/page.html`, `<!doctype html>${loader('/lab/')}${body}`);
  const site = () =>
    spawnSync(process.execPath, ['dist/node/cli.js', 'site', `${docs}/lab`, docs], { encoding: 'utf8' });
  expect(site()).toMatchObject({ status: 0, stdout: expect.stringContaining('Recorded 2 figures') });
  let bytes = 0;
  await context.route(/\/(lab|guide)\//, (route) => {
    const path = docs + new URL(route.request().url()).pathname;
    bytes += gzipSync(readFileSync(path)).length;
    return route.fulfill({ path });
  });
  await page.goto('guide/page.html');
  await expect(page.getByRole('status')).toContainText([/smaller/, /busiest partition/]);
  expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
  await page
    .locator('partition-lab')
    .first()
    .evaluate((element) => element.setAttribute('records', 'abc'));
  await expect(page.getByRole('status').first()).toContainText('No gain');
  writeFileSync(`${docs}/wrong.md`, `\n${figure('figure="lingr"')}`);
  expect(site()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('wrong.md:2: There is no figure "lingr"'),
  });
});

test('a Fluvio figure that is run in the browser loads no other system', async ({ page, context }) => {
  const paths = [];
  context.on('request', (request) => paths.push(request.url()));
  await page.goto('figure.html?figure=partitioner&system=fluvio&key=rafael&partitions=5');
  await expect(page.getByRole('status')).toContainText('Partition 3');
  expect(paths.flatMap((path) => /films\/(fluvio|kafka)-/.exec(path)?.[1] ?? [])).toEqual(['fluvio']);
});

test("the Embed tab starts from the figures, and writes the snippet for the author's inputs", async ({
  page,
  host,
}) => {
  await page.goto('./?system=kafka');
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('radio', { name: 'Embed' }).check();
  const preview = page.getByTitle('Preview').contentFrame();
  const code = page.getByRole('textbox', { name: 'Embed code' });
  await expect(preview.getByRole('status')).toContainText('for this key');
  await page.getByRole('radio', { name: 'What do acks buy?' }).check();
  await expect(code).toHaveValue(/embed\.js.*\n<partition-lab figure="acks" system="kafka">/);
  await expect(preview.getByRole('status')).toContainText('1 lost');
  await expectAccessible(page, 'dialog');
  await page.getByRole('radio', { name: 'Which partition does a key go to?' }).check();
  await page.getByLabel('Your key').fill('a "b" &amp; c');
  await expect(preview.getByLabel('Key', { exact: true })).toHaveValue('a "b" &amp; c');
  await page.goto(host.page(await code.inputValue()));
  await expect(page.getByLabel('Key', { exact: true })).toHaveValue('a "b" &amp; c');
});

test("the Embed tab names an input's unit, and shows its warning without scrolling", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('./');
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('radio', { name: 'Embed' }).check();
  await page.getByRole('radio', { name: 'How long should a batch wait?' }).check();
  await page.getByLabel('Records a second').fill('50');
  await expect(page.getByRole('textbox', { name: 'Embed code' })).toHaveValue(/ rate="50"/);
  await page.getByRole('radio', { name: 'This scenario' }).check();
  await expect(page.getByRole('dialog').getByRole('note')).toBeInViewport({ ratio: 1 });
});

test('the single file offers no figures, and says where they are', async ({ lab, page }) => {
  await page.goto('partition-lab.html?figure=linger');
  await expect(page.getByText('This single file has no figures')).toBeVisible();
  await lab.press('Share');
  await lab.choose('Embed');
  await expect(page.getByRole('textbox', { name: 'Embed code' })).toHaveValue(
    /^<iframe src="[^"]*partition-lab\.html\?embed/,
  );
  await expect(page.getByRole('radio', { name: 'A figure' })).toHaveCount(0);
});
