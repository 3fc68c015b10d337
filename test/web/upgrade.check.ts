// The real server of the previous release, and then today's on the same address and data, with the browser's cache on.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildPrevious } from '../../scripts/previous-release.ts';
import { scratchFolder, spawnServer } from '../support/process.ts';
import { eventually, useBrowser } from './browser.ts';

const person = useBrowser();

test("a game that the previous release's page has read goes on in today's", async () => {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const tree = buildPrevious(folder);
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
  // The cache offers the old answer. The server may take that for current only if it has every field.
  expect(await me.stored(`summary:${id}`)).toMatchObject({ league: null, erased: false });
  await me.play(1, 2);
  await me.press('New game');
  await eventually(me.games).toEqual([expect.stringContaining('Your turn')]);
});
