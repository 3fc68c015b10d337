// No game may start without its player knowing.
import { expect, test } from 'vitest';
import { createClient } from '../../client/index.ts';
import { apiAt } from '../support/api.ts';
import { eventually, hold, loseReplies, OFFLINE, serve, useBrowser } from './browser.ts';

const person = useBrowser();

const endOf = (url, id) => eventually(async () => (await createClient(url).read(id)).endedBy);
const stranger = async (url) => (await createClient(url).create({ opponent: 'anyone' })).game;

async function askedForRematch(options) {
  const url = await serve();
  const friend = await apiAt(url).create({ opponent: 'invite', ...options });
  const me = await person();
  await me.page.goto(`${url}/#game=${friend.id}&invite=${friend.invite}`);
  await me.press('Join the game');
  await me.headline("Your friend's turn");
  await friend.resign(1);
  await me.press('Rematch');
  await me.headline('Waiting for your friend');
  return { url, me, friend, id: me.id() };
}

test.each([
  ['going home', (me) => me.follow('Tic-tac-toe')],
  ['closing the tab', (me) => me.page.close({ runBeforeUnload: true })],
])('%s calls off a search, and a rematch that has a clock once any tab can', async (_, leave) => {
  const { url, me, id } = await askedForRematch({ turnSeconds: 600 });
  await leave(me);
  const searcher = await me.anotherTab();
  await searcher.start(url, 'Play anyone');
  await endOf(url, id).toBe('cancelled');

  const search = searcher.id();
  await leave(searcher);
  await endOf(url, search).toBe('cancelled');
});

test('a rematch with no clock stays open, and its start is announced on every screen until it is opened', async () => {
  const { me, friend, id } = await askedForRematch();
  await me.press('New game');
  await me.press('Play the bot');
  await me.headline('Your turn');
  await friend.rematch(1);
  await me.sees('Your game has started');
  await me.press('New game');
  await me.page.reload();
  await me.follow('Your game has started');
  await eventually(me.id).toBe(id);
  await eventually(() => me.page.locator('#started').textContent()).toBe('');
});

test('a reload goes on searching', async () => {
  const url = await serve();
  const me = await person();
  await me.start(url, 'Play anyone');
  const first = me.id();
  await me.page.reload();
  await eventually(me.id).not.toBe(first);
  await me.headline('Looking for an opponent');
  expect((await stranger(url)).id).toBe(me.id());
});

test.each(['slow', 'lost'])('choosing the bot calls off a search whose answer is %s', async (fault) => {
  const url = await serve();
  const me = await person({ expected: OFFLINE });
  await me.page.goto(url);
  const release = await (fault === 'slow' ? hold : loseReplies)(me, '**/v1/games');
  await me.press('Play anyone');
  await me.sees(fault === 'slow' ? 'Starting the game…' : 'Reconnecting…');
  await me.press('Play the bot');
  await (fault === 'slow' ? release() : me.page.unrouteAll());
  await me.headline('Your turn');
  expect((await stranger(url)).status).toBe('waiting');
});

test('a withdrawn search that has met someone already is announced', async () => {
  const url = await serve();
  await stranger(url);
  const me = await person();
  await me.page.goto(url);
  const release = await hold(me, '**/v1/games');
  await me.press('Play anyone');
  await me.press('Play the bot');
  release();
  await me.headline('Your turn');
  await me.follow('Your game has started');
  await me.headline("Your opponent's turn");
});

test('a new search waits until the last is called off', async () => {
  const url = await serve();
  const me = await person();
  await me.start(url, 'Play anyone');
  const first = me.id();
  const release = await hold(me, '**/cancel');
  await me.press('New game');
  await me.press('Play anyone');
  await me.sees('Still trying…');
  release();
  await me.headline('Looking for an opponent');
  expect(me.id()).not.toBe(first);
  expect((await stranger(url)).id).toBe(me.id());
});

test('a second device can look at a search, and leave, without calling it off', async () => {
  const url = await serve();
  const desktop = await person();
  const phone = await person({ expected: [/409.*\/v1\/games$/] });
  await desktop.start(url, 'Play anyone');
  await phone.page.goto(`${url}/#key=${await desktop.stored('userKey:me')}`);
  await phone.press('Yes, it is my link');
  for (const look of [() => phone.follow(/Looking for an opponent · \d:\d\d left/), () => phone.press('Play anyone')]) {
    await look();
    await phone.headline('Looking for an opponent');
    await phone.press('New game');
  }
  await phone.sees('Your games');
  expect((await stranger(url)).id).toBe(desktop.id());
  await phone.sees('Your game has started');
});

test('a search that lapses says so, can be made again, and is no finished game', async () => {
  const me = await person();
  const briefly = (route) => route.continue({ postData: { ...route.request().postDataJSON(), waitSeconds: 5 } });
  await me.page.route('**/v1/games', briefly, { times: 1 });
  await me.start(await serve(), 'Play anyone', { Board: 'Gomoku' });
  await me.sees('Nobody came in time.');
  await me.press('Search again');
  await me.sees('15×15, 5 in a row');
  await me.press('Cancel the search');
  await me.sees('You cancelled the search.');
  await me.press('New game');
  await me.page.getByText('Finished games').click();
  await me.sees('No game is under way.');
  expect(await me.page.locator('.yours a').count()).toBe(0);
});

test("a declined rematch names nobody, because the page can't know who declined, and leads back or to a new invite", async () => {
  const { url, me, friend, id } = await askedForRematch();
  await createClient(url)
    .resume({ id, seats: [{ player: 2, token: friend.tokens[1] }] })
    .cancel();
  await me.sees('The rematch was called off before it began.');
  await me.press('Back to the last game');
  await me.headline('You win!');
  await me.press('Invite again');
  await eventually(me.link).toContain('&invite=');
});

test('a reload keeps a rematch that has a clock, and leaving it afterwards still calls it off', async () => {
  const { url, me, id } = await askedForRematch({ turnSeconds: 600 });
  await me.page.reload();
  await me.headline('Waiting for your friend');
  await me.sees('Live');
  expect((await createClient(url).read(id)).status).toBe('waiting');
  await me.press('New game');
  await endOf(url, id).toBe('cancelled');
});

test('a search whose tab closes before its answer is called off by another tab', async () => {
  const url = await serve();
  const me = await person({ expected: OFFLINE });
  const other = await me.anotherTab();
  await other.page.goto(`${url}/#record`);
  await me.page.goto(url);
  await me.page.route('**/v1/games', (route) => route.fetch().catch(() => {}));
  await me.press('Play anyone');
  const games = async (query) => (await apiAt(url).list(await other.stored('userKey:me'), query)).games;
  await me.sees('Starting the game…');
  await me.page.close({ runBeforeUnload: true });
  await eventually(() => games('?status=ended')).toMatchObject([{ game: { endedBy: 'cancelled' } }]);
  expect(await games()).toEqual([]);
});

test('a search in a hidden tab leaves its banner to the tab in use', async () => {
  const url = await serve();
  const hidden = await person();
  await hidden.start(url, 'Play anyone');
  const inUse = await hidden.anotherTab();
  await inUse.page.goto(url);
  const setHidden = (value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  };
  await hidden.page.evaluate(setHidden, true);
  await stranger(url);
  await hidden.headline('Your turn');
  await inUse.sees('Your game has started');
  await inUse.page.reload();
  await inUse.sees('Your game has started');
  await hidden.page.evaluate(setHidden, false);
  await eventually(() => inUse.page.locator('#started').textContent()).toBe('');
});

test('of twelve open invites, the oldest too starts with a banner', async () => {
  const url = await serve();
  const me = await person();
  await me.context.clock.install();
  await me.start(url, 'Play a friend');
  const oldest = new URLSearchParams(new URL(await me.link()).hash.slice(1));
  const user = await me.stored('userKey:me');
  for (let count = 0; count < 11; count++) await apiAt(url).create({ opponent: 'invite' }, undefined, user);
  await me.press('New game');
  await eventually(me.games).toHaveLength(12);
  await me.follow('Open a record');
  await createClient(url).join(oldest.get('game'), oldest.get('invite'));
  await me.context.clock.fastForward(20_000);
  await me.sees('Your game has started');
});
