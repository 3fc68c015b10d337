// The real server of the previous release, and then today's on the same address and data, with the browser's cache on.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildPrevious } from '../../scripts/previous-release.ts';
import { scratchFolder, spawnServer } from '../support/process.ts';
import { eventually, SERVER_STOPPED, useBrowser } from './browser.ts';

const person = useBrowser();

test("the games, leagues and unsent moves of the previous release's page go on in today's", async () => {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  const tree = buildPrevious(folder);
  const data = ['--data', join(folder, 'data')];
  const old = await spawnServer([...data, '--port', '0'], { command: [process.execPath, join(tree, 'dist/bin.js')] });
  onTestFinished(() => old.stop());

  // Nothing here may intercept a request, which would turn the cache off.
  const me = await person({ expected: SERVER_STOPPED });
  await me.page.goto(old.url);
  await me.press('Start a league');
  await me.field('What you call this league').fill('Old club');
  const memberLink = await me.link();
  await me.start(old.url, 'Play both sides');
  const unsent = me.id();
  await me.start(old.url, 'Play the bot');
  await me.play(1, 1);
  await me.page.reload();
  await me.headline('Your turn');
  const address = me.page.url();
  const id = me.id();
  await me.page.goto(`${old.url}/#game=${unsent}`);
  await me.headline("X's turn");
  await old.stop();
  await me.cell(2, 2).click();
  await me.sees('Sending your move…');
  await me.page.goto('about:blank');

  const current = await spawnServer([...data, '--port', new URL(old.url).port]);
  onTestFinished(async () => {
    await me.context.close();
    await current.stop();
  });
  await me.page.goto(address);
  await me.headline('Your turn');
  // The cache offers the old answer. The server may take that for current only if it has every field.
  expect(await me.stored(`summary:${id}`)).toMatchObject({ league: null, leagues: [], erased: false });
  await me.play(1, 2);
  await me.press('New game');
  await eventually(me.games).toEqual([expect.stringContaining('Your turn'), expect.stringContaining("O's turn")]);
  await me.follow('Old club');
  await me.sees('No game has ended yet.');
  expect([await me.link(), await me.field('What you call this league').inputValue()]).toEqual([memberLink, 'Old club']);
});
