import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import { scratchFolder, spawnServer } from '../support/process.ts';
import { eventually, SERVER_STOPPED, useBrowser } from './browser.ts';

const person = useBrowser();
const run = (...args) => execFileSync(process.execPath, [built('bin.js'), ...args]);

test('a page that stays open follows a restore to the older board, and plays on from there', async () => {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const [backup, lost, restored] = ['backup', 'lost', 'restored'].map((name) => join(folder, name));
  const first = await spawnServer(['--data', lost, '--port', '0']);
  onTestFinished(() => first.stop());

  const me = await person({ expected: SERVER_STOPPED });
  await me.start(first.url, 'Play both sides');
  await me.play(1, 1);
  run('backup', backup, '--data', lost);
  await me.play(2, 2);
  await me.play(3, 3);
  await first.stop();

  run('restore', backup, '--data', restored);
  const second = await spawnServer(['--data', restored, '--port', new URL(first.url).port]);
  onTestFinished(async () => {
    await me.context.close();
    await second.stop();
  });
  await eventually(me.board).toEqual(['X..', '...', '...']);
  await me.play(3, 3);
  await eventually(me.board).toEqual(['X..', '...', '..O']);
});
