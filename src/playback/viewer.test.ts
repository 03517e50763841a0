import { expect, test } from 'vitest';
import { draftOf } from '../testing/panel';
import { Connection } from './connection';
import { Playback } from './playback';

test("a large file's preview waits until the simulation has finished its instant", async () => {
  const playback = new Playback();
  const wish = { system: 'kafka', topic: 't', reading: {} };
  const connection = new Connection(wish, () => {}, { playback, onFault() {} });
  await connection.open({ seed: 1, steps: [] }, { at: 0, steps: 0 });
  const lineCount = 70_000;
  const bytes = await connection.keep(new Blob(['a:1\n'.repeat(lineCount)]), 'lines.txt');
  await connection.attach({ name: 'lines.txt', bytes });
  const draft = draftOf('kafka');
  await connection.ask('preview', draft);

  await connection.act({ kind: 'actions', actions: [{ kind: 'type', text: 'seq 5000000 | wc -l' }] }, false);
  expect(playback.player.state).toBe('working');
  const { records } = await connection.ask('preview', draft);
  expect([records, playback.player.state]).toEqual([lineCount, 'resting']);
  connection.close();
  playback.player.stop();
});
