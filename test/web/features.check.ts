import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { apiAt } from '../support/api.ts';
import { eventually, PHONE, serve, useBrowser } from './browser.ts';

const person = useBrowser();

const clocks = (tab) => tab.page.getByRole('timer').allTextContents();

test('strangers meet by name, agree a draw, and one declines the rematch', async () => {
  const url = await serve();
  const red = await person();
  const blue = await person(PHONE);
  const terms = { 'Time each': '20:00', 'Added a move': '10m' };
  await red.start(url, 'Play anyone', { ...terms, 'Your name': '<b>Red</b>' });
  await red.press('Cancel the search');
  await red.headline('Called off');

  // Leaving the screen cancels a search too.
  await red.start(url, 'Play anyone');
  const search = `/v1/games/${red.id()}`;
  await red.press('New game');
  await eventually(async () => (await apiAt(url).call('GET', search)).body.endedBy).toBe('cancelled');

  await red.press('Play anyone');
  await red.headline('Looking for an opponent');
  await blue.start(url, 'Play anyone', terms);
  await blue.headline("<b>Red</b>'s turn");
  await red.play(2, 2);
  await red.headline("Your opponent's turn");
  await eventually(() => clocks(blue)).toEqual([
    expect.stringMatching(/^(29|30):\d\d$/),
    expect.stringMatching(/^19:\d\d$/),
  ]);

  await red.press('Offer a draw');
  await red.sees('You have offered a draw.');
  await blue.sees('<b>Red</b> offers a draw.');
  await blue.press('Accept the draw');
  await red.headline("It's a draw");
  await red.press('Rematch');
  await red.headline('Waiting for your opponent');
  await blue.press('Decline');
  await Promise.all([red.headline('Called off'), blue.sees('The rematch was called off.')]);
});

test('a clocked rematch lapses, and nobody loses it', async () => {
  let ahead = 0;
  const url = await serve({ now: () => Date.now() + ahead });
  const friend = await apiAt(url).create({ opponent: 'invite', turnSeconds: 600 });
  const me = await person();
  await me.page.goto(`${url}/#game=${friend.id}&invite=${friend.invite}`);
  await me.press('Join the game');
  await me.headline("Your friend's turn");
  await friend.resign(1);
  await me.press('Rematch');
  await me.sees(/^(5:00|4:\d\d) to come$/);
  ahead = 301_000;
  expect((await friend.rematch(1)).body.game.endedBy).toBe('cancelled');
  await me.headline('Called off');
});

test('a key takes every game to another device, those to move first', async () => {
  const url = await serve();
  const api = apiAt(url);
  const desktop = await person();
  const phone = await person(PHONE);
  await desktop.start(url, 'Play the bot', { 'Your name': 'Tëam & co' });
  const user = await desktop.stored('userKey:me');
  const invites = [];
  for (let count = 0; count < 6; count++)
    invites.push(await api.create({ opponent: 'invite', player: 2 }, undefined, user));
  await invites[0].join(undefined, 'b'.repeat(32), 'Blue');
  await (await api.create({}, undefined, user)).resign(1);
  await desktop.press('New game');
  await desktop.page.getByText('Play on another device').click();
  await eventually(desktop.link).toContain('#key=');

  await phone.start(url, 'Play both sides', { Board: 'Gomoku' });
  await phone.page.goto(await desktop.link());
  await phone.press('Yes, it is my link');
  expect(phone.page.url()).not.toContain(user);
  await eventually(async () =>
    (await phone.games()).map((text) => text.replace(/ · [^·]*$/, '').replace(/\s+/g, ' ')),
  ).toEqual([
    "X's turn Both sides · 15×15, 5 in a row",
    'Your turn The bot (best) · 3×3, 3 in a row',
    ...new Array(5).fill('Waiting for your friend Your friend · 3×3, 3 in a row'),
    "Blue's turn Blue · 3×3, 3 in a row",
  ]);
  expect(await phone.field('Your name').inputValue()).toBe('Tëam & co');
  await phone.page.getByText('Finished games').click();
  await phone.sees('O wins');

  // A game that this device has never seen is still the player's own.
  const later = await api.create({ opponent: 'bot' }, undefined, user);
  await phone.page.goto(`${url}/#game=${later.id}`);
  await phone.play(2, 2);
});

test('against the bot: a hint, a take-back, playing on from a replay, and the downloads', async () => {
  const url = await serve();
  const me = await person();
  await me.start(url, 'Play the bot');
  await me.play(1, 1);
  await me.play(1, 2);
  await me.press('Hint');
  await me.sees('Try a1. Best play draws.');
  await me.press('Offer a draw');
  await me.sees('The bot turns down the draw');

  const first = me.id();
  await me.press('Take back');
  await eventually(() => me.board().catch(() => [])).toEqual(['X..', '.O.', '...']);
  await eventually(async () => (await apiAt(url).call('GET', `/v1/games/${first}`)).body.endedBy).toBe('resignation');
  await me.play(1, 2);
  await me.play(2, 1);
  await me.headline('The bot wins');

  const download = async (name) => {
    const [file] = await Promise.all([me.page.waitForEvent('download'), me.page.getByRole('link', { name }).click()]);
    return readFile(await file.path(), 'latin1');
  };
  expect(await download('Download the picture')).toMatch(/^\x89PNG/);
  expect(await download('Download the record')).toContain(';B[aa]');

  await me.press('Previous move');
  await me.press('Previous move');
  await me.press('Play on from here');
  await me.headline('Your turn');
  expect(await me.board()).toEqual(['XXO', '.O.', '...']);
});

test.each([
  ['Wide', 11, '20×20, exactly 5 in a row.'],
  ['Vast', 5001, '10,000×10,000, exactly 5 in a row.'],
])('on the %s board, six in a row is no win when five must be exact', async (Board, middle, terms) => {
  const me = await person();
  await me.page.goto(await serve());
  await me.fill({ Board });
  await me.page.getByText('Options').click();
  await me.page.getByRole('checkbox').check();
  await me.press('Play both sides');
  await me.headline("X's turn");
  await me.sees(terms);
  const play = (row, col) => me.play(middle + row, middle + col);
  for (const [x, o] of [
    [-3, -3],
    [-2, -2],
    [-1, -1],
    [1, 0],
    [2, 3],
    [0, 1],
  ]) {
    await play(0, x);
    await play(1, o);
  }
  await me.headline('O wins');
  await me.press('Previous move');
  await me.sees('That run is too long: only exactly 5 wins.');
});
