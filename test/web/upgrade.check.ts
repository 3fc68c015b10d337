// The real server of the previous release, and then today's on the same address and data, with the browser's cache on.
import { execFile } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import { checkOut, PREVIOUS_VERSION } from '../../scripts/releases.ts';
import { scratchFolder, spawnServer } from '../support/process.ts';
import { eventually, useBrowser } from './browser.ts';

const person = useBrowser();

test("a game that the previous release's page has read goes on in today's", async () => {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const tree = join(folder, 'previous');
  cpSync(checkOut(PREVIOUS_VERSION), tree, { recursive: true, filter: (path) => !path.endsWith('/dist') });
  symlinkSync(built('../node_modules'), join(tree, 'node_modules'));
  await promisify(execFile)(process.execPath, ['--import', 'tsx', 'infra/build/main.ts'], { cwd: tree });
  const data = ['--data', join(folder, 'data')];
  const old = await spawnServer([...data, '--port', '0'], { command: [process.execPath, join(tree, 'dist/bin.js')] });
  onTestFinished(() => old.stop());

  // Nothing here may intercept a request, which would turn the cache off.
  const me = await person();
  await me.start(old.url, 'Play the bot');
  await me.play(1, 1);
  await me.page.reload();
  await me.headline('Your turn');
  const address = me.page.url();
  const id = me.id();
  await me.page.goto('about:blank');
  await old.stop();

  const current = await spawnServer([...data, '--port', new URL(old.url).port]);
  onTestFinished(async () => {
    await me.context.close();
    await current.stop();
  });
  await me.page.goto(address);
  await me.headline('Your turn');
  // The cache offers the old answer, which has no `league`. The server must not take that for current.
  expect(await me.stored(`summary:${id}`)).toMatchObject({ league: null, erased: false });
  await me.play(1, 2);
  await me.press('New game');
  await eventually(me.games).toEqual([expect.stringContaining('Your turn')]);
});
