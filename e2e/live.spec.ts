import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import AxeBuilder from '@axe-core/playwright';
import kafkajs from 'kafkajs';
import { WebSocket } from 'ws';
import { SocketClient } from '../src/playback/socket-client';
import { test as base, expect, Playground } from './playground';
import { CLI, cli, serveKafka } from './served';

const create = (topic) => `kafka-topics --bootstrap-server localhost:9092 --create --topic ${topic} --partitions 3`;

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  served: async ({}, use) => {
    const served = await serveKafka();
    await served.exec(create('orders'));
    await use(served);
    await served.stop();
  },
});

async function attach(page, address) {
  await page.goto(address);
  await expect(page.getByText('Live', { exact: true })).toBeVisible();
  return new Playground(page);
}

test('the panel, the terminal and exec share one cluster, and a reload keeps control and the draft', async ({
  lab,
  served,
}) => {
  await attach(lab.page, served.controlling);
  expect(lab.page.url()).toBe(served.watching);
  expect(lab.page.workers()).toEqual([]);
  await lab.send('a:1\nb:2');
  await lab.expectLedger({ stored: 2 });
  await served.exec('echo c:3 | lab produce kafka orders --key-separator :');
  await lab.expectConsumed(3);
  await lab.type('echo typed here');
  await expect(lab.output).toContainText('typed here');
  await lab.page.reload();
  await expect(lab.records).toHaveValue('a:1\nb:2');
  await lab.send();
  await lab.expectLedger({ stored: 5 });
  expect((await new AxeBuilder({ page: lab.page }).analyze()).violations).toEqual([]);
});

test('watchers have no controls, and each has its own topic', async ({ lab, served, browser }) => {
  await served.exec(`${create('clicks')}; echo click | lab produce kafka clicks`);
  await served.exec('seq 2 | lab produce kafka orders');
  await attach(lab.page, served.controlling);
  await lab.pick('Topic', 'orders');
  const watcher = await attach(await browser.newPage(), served.watching);
  await watcher.pick('Topic', 'clicks');
  await watcher.expectConsumed(1);
  await lab.expectConsumed(2);
  await expect(watcher.sendButton).toBeHidden();
  await expect(watcher.page.getByRole('button', { name: /menu$|Terminal|Save|Add a/ })).toHaveCount(0);
  await watcher.consumed.first().click();
  await expect(watcher.details).toContainText('click');
  await watcher.page.close();
  await lab.send('a:1');
  await lab.expectConsumed(3);
});

test("a watcher has no controls even if the server answers before the page's code has come", async ({
  page,
  served,
}) => {
  const welcomed = page.waitForEvent('websocket').then((socket) => socket.waitForEvent('framereceived'));
  await page.route('**/assets/*.js', async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes('partition-lab:live-drafts')) await welcomed;
    await route.fulfill({ response });
  });
  const watcher = await attach(page, served.watching);
  await expect(watcher.consumer).toBeVisible();
  await expect(watcher.producer).toBeHidden();
});

test("others' topics do not take the page from the one that it shows, but its own command does", async ({
  lab,
  served,
}) => {
  const topic = lab.producer.getByLabel('Topic', { exact: true });
  await attach(lab.page, served.controlling);
  await expect(topic).toHaveValue('orders');
  await served.exec(`${create('clicks')}; echo click | lab produce kafka clicks`);
  await expect(topic.getByRole('option', { name: 'clicks' })).toBeAttached();
  await lab.page.reload();
  await served.exec('seq 2 | lab produce kafka orders');
  await lab.expectConsumed(2);
  await served.exec(create('views'));
  await expect(topic.getByRole('option', { name: 'views' })).toBeAttached();
  await expect(topic).toHaveValue('orders');
  await lab.type(create('mine'));
  await expect(topic).toHaveValue('mine');
});

test('saving a run that has outgrown its recording says where the file ends', async ({ lab, served }) => {
  const producer = new kafkajs.Kafka({ brokers: served.brokers, logLevel: kafkajs.logLevel.NOTHING }).producer();
  await producer.connect();
  for (let sent = 0; sent < 17; sent++)
    await producer.send({ topic: 'orders', messages: [{ value: 'x'.repeat(1_000_000) }] });
  await producer.disconnect();
  await attach(lab.page, served.controlling);
  await lab.expectLedger({ stored: 17 });
  await Promise.all([lab.page.waitForEvent('download'), lab.press('Save this run')]);
  await expect(lab.page.getByText(/^The file holds only the first \d/)).toBeVisible();
});

test('a saved run opens in the playground, with no server', async ({ lab, served }) => {
  await attach(lab.page, served.controlling);
  await lab.page.getByRole('combobox', { name: 'Topic' }).waitFor();
  await lab.producer
    .locator('input[type=file]')
    .first()
    .setInputFiles({
      name: 'records.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from('a:1\nb:2\nc:3\n'),
    });
  await lab.press('Send 3 records');
  await lab.expectLedger({ acked: 3 });
  const [download] = await Promise.all([lab.page.waitForEvent('download'), lab.press('Save this run')]);
  await served.stop();
  await lab.open();
  await lab.more('Open');
  await lab.dialog.locator('input[type=file]').setInputFiles(await download.path());
  await lab.expectConsumed(3);
  await expect(lab.producer.getByLabel('Topic', { exact: true })).toHaveValue('orders');
  await lab.page.getByRole('slider', { name: 'Timeline' }).press('Home');
  await expect(lab.consumed).toHaveCount(0);
});

test('the page says when the server has gone, and finds the next one', async ({ lab, served }) => {
  await attach(lab.page, served.controlling);
  await lab.type('lab consume kafka orders --group till');
  await expect(lab.page.locator('.member')).toBeVisible();
  await served.stop();
  await expect(lab.page.getByText('The server is not answering')).toBeVisible();
  await expect(lab.page.getByRole('button', { name: 'Details' })).toBeHidden();
  const next = await serveKafka(served.port);
  try {
    await expect(lab.page.getByText('a new secret')).toBeVisible();
    await expect(lab.page.getByRole('region', { name: 'Terminal' })).toBeHidden();
    await lab.page.goto(next.controlling);
    await lab.press('Create a topic');
    await lab.dialog.getByLabel('Name').fill('again');
    await lab.press('Create');
    await expect(lab.column('leo', 'again').first()).toHaveText('0');
  } finally {
    await next.stop();
  }
});

test("exec gives the line's output and status, and names a port without a server", async ({ served }) => {
  expect(await served.exec('echo out; echo err >&2; false')).toEqual({ status: 1, stdout: 'out\n', stderr: 'err\n' });
  expect((await served.exec('cat package.json')).stderr).toContain('No such file');
  await served.stop();
  expect((await cli('exec', '--port', served.port, 'true')).stderr).toContain(`port ${served.port}`);
});

test('exec passes its input on with -i, and any bytes back', async ({ served }) => {
  const input = Buffer.from([0xff, 0, 0x80, 10]);
  expect(execFileSync(process.execPath, [CLI, 'exec', '-i', '--port', served.port, 'cat'], { input })).toEqual(input);
});

test('exec prints as the line runs, and the line ends with it', async ({ served }) => {
  const child = spawn(process.execPath, [CLI, 'exec', '--port', served.port, 'kcat -b localhost:9092 -G till orders']);
  await served.exec('for n in $(seq 600); do echo hello | lab produce kafka orders; sleep 0.1; done &');
  expect(String(await once(child.stdout, 'data'))).toMatch(/^hello\n/);
  child.kill('SIGINT');
  const describe = 'kafka-consumer-groups --bootstrap-server localhost:9092 --describe --group till --state';
  await expect.poll(async () => (await served.exec(describe)).stdout).toContain('Empty');
});

test("a page's port that is taken is named", async ({ served }) => {
  expect(await cli('serve', '--kafka', '0', '--port', served.port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`another program is using port ${served.port}`),
  });
});

test.describe("the page's socket", () => {
  async function connect({ port }, { secret = '', ...headers } = {}) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/live/socket?secret=${secret}`, { headers });
    const client = new SocketClient((message) => socket.send(message));
    socket.on('message', (bytes) => client.receive(bytes));
    await once(socket, 'open');
    return { socket, call: client.call.bind(client) };
  }

  test('refuses other sites, even with the secret', async ({ served }) => {
    const { secret, port } = served;
    await expect(connect(served, { secret, origin: 'http://other.example' })).rejects.toThrow('403');
    await expect(connect(served, { secret, origin: 'null' })).rejects.toThrow('403');
    const host = `other.example:${port}`;
    await expect(connect(served, { secret, host, origin: `http://${host}` })).rejects.toThrow('403');
  });

  test('gives no control without the secret, and none over time with it', async ({ served }) => {
    const watcher = await connect(served, { secret: 'x'.repeat(served.secret.length) });
    for (const name of ['act', 'exec', 'keep', 'attach', 'save'])
      await expect(watcher.call(name, 'true')).rejects.toThrow('needs the secret');
    const controller = await connect(served, { secret: served.secret });
    for (const name of ['open', 'seekStop', 'close', 'constructor'])
      await expect(controller.call(name)).rejects.toThrow('cannot do that');
  });

  test('is closed alone after a malformed or oversized message', async ({ served }) => {
    const focus = { system: 'kafka', topic: 'orders', lanes: { count: 1, cells: 1 } };
    const misuses = [
      ({ socket }) => socket.send('not a message'),
      ({ socket }) => socket.send(Buffer.alloc(2 ** 17)),
      ({ call }) => void call('setFocus', { ...focus, reading: { rowCount: 1, search: { toString: 1 } } }),
    ];
    await served.exec('seq 2 | lab produce kafka orders');
    for (const misuse of misuses) {
      const watcher = await connect(served);
      misuse(watcher);
      await once(watcher.socket, 'close');
    }
    expect((await served.exec('echo alive')).stdout).toBe('alive\n');
  });
});

test('a real producer and consumer appear by their client ids, and a saved run shows them again', async ({
  lab,
  served,
}) => {
  const client = (clientId) =>
    new kafkajs.Kafka({ brokers: served.brokers, clientId, logLevel: kafkajs.logLevel.NOTHING });
  const producer = client('shop').producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  const consumer = client('till').consumer({ groupId: 'billing', maxWaitTimeInMs: 200 });
  const expectActors = async () => {
    await expect(lab.page.locator('.producer-actor')).toContainText('shop');
    await expect(lab.page.locator('.member')).toContainText('till');
    await lab.expectLedger({ acked: 3, stored: 4, duplicated: 1 });
  };
  await attach(lab.page, served.controlling);
  await producer.connect();
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({ eachMessage: async () => {} });
  for (const key of ['ada', 'bo', 'cy']) {
    if (key === 'cy') await served.exec('lab drop kafka --acks 1');
    await producer.send({ topic: 'orders', messages: [{ key, value: 'an order' }] });
  }
  await expectActors();
  await expect(lab.page.getByRole('button', { name: 'Consumer till' })).toHaveCount(0);
  await lab.consumed.first().click();
  await expect(lab.details).toContainText('arrived from shop');
  const [download] = await Promise.all([lab.page.waitForEvent('download'), lab.press('Save this run')]);
  await Promise.all([producer.disconnect(), consumer.disconnect()]);
  await served.stop();
  await lab.open();
  await lab.more('Open');
  await lab.dialog.locator('input[type=file]').setInputFiles(await download.path());
  await expectActors();
  await lab.page.getByRole('slider', { name: 'Timeline' }).press('Home');
  await expect(lab.consumed).toHaveCount(0);
});
