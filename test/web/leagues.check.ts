import { expect, test } from 'vitest';
import { createClient, leagueIdOf, newLeagueKey } from '../../client/index.ts';
import { eventually, PHONE, serve, useBrowser } from './browser.ts';

const person = useBrowser();

const table = (tab) =>
  tab.page
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent).join('|')));

test('a league is started, joined by link, played in, and shown to an outsider', async () => {
  const url = await serve();
  const red = await person();
  const blue = await person(PHONE);
  const outsider = await person();
  await red.page.goto(url);
  await red.press('Start a league');
  await red.headline('League 1');
  await red.field('Its name, for everyone').fill('<i>Office</i>');
  await red.press('Save');
  await red.headline('<i>Office</i>');
  const link = await red.link();
  const key = new URLSearchParams(new URL(link).hash).get('key');
  expect(new URL(link).search).toBe('');

  await blue.page.goto(`${link}).`);
  await blue.headline('<i>Office</i>');
  await blue.sees('Latest results');
  expect(blue.page.url()).not.toContain(key);
  const standingsLink = blue.page.url();
  await red.fill({ 'Your name': 'Red' });
  await red.press('Play anyone');
  await red.sees('You meet only someone who chose the same.');
  await blue.fill({ 'Your name': 'Blue' });
  await blue.press('Play anyone');
  await red.play(1, 1);
  await blue.play(2, 2);
  await blue.press('Resign');
  await blue.press('Yes, resign');
  // Glicko-2 between two newcomers.
  await red.sees('Your rating went from 1500 to 1662 (+162).');
  await blue.sees('Your rating went from 1500 to 1338 (−162).');

  await red.press('Rematch');
  await blue.press('Accept the rematch');
  await red.headline("Blue's turn");
  await red.press('Resign');
  await red.press('Yes, resign');
  await red.sees('This game is unrated: it ended before each side had moved.');

  await red.follow('<i>Office</i>');
  await eventually(() => table(red)).toEqual(['1|Red you|1662?|1|0|0', '2|Blue|1338?|0|0|1']);
  await eventually(() => red.page.locator('.results span').allTextContents()).toEqual([
    'Blue beat Red',
    'Red beat Blue',
  ]);

  await outsider.page.goto(standingsLink);
  await eventually(() => table(outsider)).toEqual(['1|Red|1662?|1|0|0', '2|Blue|1338?|0|0|1']);
  expect(await outsider.page.getByRole('button').count()).toBe(0);
  await outsider.page.goto(link.slice(0, -3));
  await outsider.sees('This link is cut short');
  expect(await outsider.page.getByRole('button').count()).toBe(0);

  await red.follow('Tic-tac-toe');
  await red.press('Start a league');
  await red.headline('League 1');
  await red.follow('Tic-tac-toe');
  await eventually(() => red.page.locator('.leagues a').allTextContents()).toEqual(['<i>Office</i>', 'League 1']);
  await red.follow('League 1');
  await red.press('Forget this league');
  await red.press('Yes, forget it');
  await eventually(() => red.page.locator('.leagues a').allTextContents()).toEqual(['<i>Office</i>']);
});

test('of 205 results the newest 20 are shown, with one request', async () => {
  const url = await serve();
  const leagueKey = newLeagueKey();
  const ids = [];
  for (let count = 0; count < 205; count++) {
    const game = await createClient(url, { leagueKey }).create();
    ids.unshift((await game.resign()).id);
  }
  const me = await person();
  const shown = () => me.page.locator('.results a').evaluateAll((all) => all.map(({ hash }) => hash.slice(6)));
  await me.page.goto(`${url}/#league=${await leagueIdOf(leagueKey)}&key=${leagueKey}`);
  await eventually(shown).toEqual(ids.slice(0, 20));
  const asked = [];
  me.page.on('request', (request) => request.url().includes('/results') && asked.push(request.url()));
  await me.page.reload();
  await eventually(shown).toEqual(ids.slice(0, 20));
  expect(asked).toHaveLength(1);
  await me.press('More');
  await eventually(shown).toEqual(ids.slice(0, 40));
  await me.field('Only mine').check();
  await me.sees('You have finished no game here.');
});

test('erasing asks first, and then takes every key of this browser off the server, and all else off the browser', async () => {
  const url = await serve();
  const me = await person();
  await me.start(url, 'Play the bot', { 'Your name': 'Red' });
  const otherTab = await me.anotherTab();
  await otherTab.page.goto(url);
  const ids = [me.id()];
  await me.page.goto(`${url}/#key=${'a'.repeat(40)}`);
  await me.press('Yes, it is my link');
  await me.start(url, 'Play a friend');
  ids.push(me.id());
  const games = () => Promise.all(ids.map((id) => createClient(url).read(id)));

  await me.press('New game');
  await me.press('Erase my data');
  await me.sees("It can't be undone.");
  await me.press('Keep it');
  expect((await games()).map(({ users }) => users[0].name)).toEqual(['Red', 'Red']);
  await me.press('Erase my data');
  await me.press('Yes, erase it');
  await me.sees('Your data has been erased.');
  expect(await games()).toMatchObject([
    { users: [], endedBy: 'resignation' },
    { users: [], endedBy: 'cancelled' },
  ]);
  expect(await me.page.evaluate('Object.keys(localStorage)')).toEqual([]);
  for (const tab of [me, otherTab]) {
    await eventually(async () => [await tab.field('Your name').inputValue(), await tab.games()]).toEqual(['', []]);
  }
});
