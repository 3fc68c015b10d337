// What happens is what the player meant, and what the page says is so.
import { expect, test } from 'vitest';
import { createClient } from '../../client/index.ts';
import { apiAt } from '../support/api.ts';
import { eventually, hold, PHONE, SIDEWAYS, serve, useBrowser } from './browser.ts';

const person = useBrowser();

const corner = async (tab) => (await tab.labels('[role=gridcell]'))[0];
const marks = async (tab) => (await tab.labels('[role=gridcell]')).filter((label) => !label.startsWith('Empty'));
const boardIs = (tab, rows) => eventually(() => tab.board().catch(() => [])).toEqual(rows);

/** The page is player X of an invite game, and `friend` plays O through the API. */
async function joined(options, device) {
  const url = await serve({ push: false });
  const friend = await apiAt(url).create({ opponent: 'invite', player: 2, ...options }, undefined, 'f'.repeat(32));
  const me = await person(device);
  await me.page.goto(`${url}/#game=${friend.id}&invite=${friend.invite}`);
  await me.press('Join the game');
  await me.headline('Your turn');
  return { url, me, friend };
}

test('an arrow pans, and plays nothing even when it is pressed once too often', async () => {
  const me = await person();
  await me.start(await serve(), 'Play both sides', { Size: 100 });
  await me.press('Pan down');
  expect(await corner(me)).toMatch(/row [2-9], column 1$/);
  await me.press('Pan up');
  await me.page.mouse.down();
  await me.page.mouse.up();
  expect([await corner(me), await marks(me)]).toEqual(['Empty, row 1, column 1', []]);
});

test("the opponent's move leaves the view where it is, and offers to show itself", async () => {
  const { me, friend } = await joined({ size: 100, inARow: 5 }, PHONE);
  await me.play(51, 51);
  const before = [await corner(me), await me.cell(51, 51).boundingBox()];
  await friend.move(2, 0, 0);
  await me.sees('O played row 1, column 1. It is out of view.');
  expect([await corner(me), await me.cell(51, 51).boundingBox()]).toEqual(before);
  await me.press('Show it');
  expect(await corner(me)).toBe('O, row 1, column 1');
});

test('Enter that is held in the jump form plays nothing, and a cell is found by its name', async () => {
  const me = await person();
  await me.start(await serve(), 'Play both sides', { Board: 'Gomoku' });
  await me.press('Zoom in');
  await me.field('Cell').fill('z9');
  await me.press('Go');
  await me.sees('This board has no such cell.');
  await me.field('Cell').fill(' O 1');
  for (let count = 0; count < 4; count++) await me.page.keyboard.down('Enter');
  await me.page.keyboard.up('Enter');
  expect([await me.labels(':focus'), await marks(me)]).toEqual([['Empty, o1'], []]);
});

test('with both sides, a draw is asked about first', async () => {
  const me = await person();
  await me.start(await serve(), 'Play both sides');
  await me.press('Agree a draw');
  await me.press('Keep playing');
  await me.play(1, 1);
  await me.press('Agree a draw');
  await me.press('Yes, draw');
  await me.headline("It's a draw");
});

test('a paused server is said to be unavailable, and the move is kept until it is back', async () => {
  const { me, friend } = await joined({}, { expected: [/429/] });
  await me.page.route('**/v1/**', (route) => route.fulfill({ status: 429, json: { message: 'Too Many Requests' } }));
  await me.cell(1, 1).click();
  await me.sees('The server is unavailable');
  await me.page.unrouteAll();
  await eventually(friend.read).toMatchObject({ moveCount: 1 });
});

test("counters that can't decide a game are off until they are asked for", async () => {
  const me = await person();
  await me.start(await serve(), 'Play both sides', { Board: 'Gomoku' });
  expect(await me.labels('.counter')).toEqual([]);
  await me.press('Show the counters');
  await me.page.reload();
  await eventually(() => me.labels('.counter')).toHaveLength(32);
});

test("a proxy's 403 and 408 lose neither the game nor a move", async () => {
  const { me, friend } = await joined({}, { expected: [/40[38]/] });
  await me.page.route('**/v1/games/*', (route) => route.fulfill({ status: 403, body: '<h1>Sign in</h1>' }));
  await me.page.route('**/moves/1', (route) => route.fulfill({ status: 408 }), { times: 2 });
  await me.sees('Reconnecting…');
  await me.cell(1, 1).click();
  await eventually(friend.read).toMatchObject({ moveCount: 1 });
  await friend.move(2, 1, 1);
  await me.page.unrouteAll();
  await boardIs(me, ['X..', '.O.', '...']);
});

test('a take-back undoes only the move on its way, keeps the clock, is no loss, and is not in the rematch', async () => {
  const url = await serve();
  const me = await person();
  await me.start(url, 'Play the bot', { 'Time a move': 600 });
  await me.play(1, 1);
  const release = await hold(me, '**/moves/3');
  await me.cell(1, 2).click();
  const first = me.id();
  await me.press('Take back');
  release();
  await eventually(me.id).not.toBe(first);
  await boardIs(me, ['X..', '.O.', '...']);
  await me.sees(/^(10:00|9:\d\d) left$/);
  await me.play(1, 2);
  await me.play(2, 1);
  await me.headline('The bot wins');
  const lost = me.id();

  await me.press('Rematch');
  await me.headline('Your turn');
  expect(await marks(me)).toEqual([expect.stringMatching(/^X/)]);
  await me.sees(/ left$/);
  await me.press('New game');
  await me.page.getByText('Finished games').click();
  await eventually(async () => (await createClient(url).read(first)).endedBy).toBe('resignation');
  await eventually(async () => (await me.games()).length).toBe(1);
  expect(await me.page.locator('.yours details a').count()).toBe(1);

  await me.follow('The bot wins');
  await me.press('Previous move');
  await me.press('Previous move');
  const picture = await me.page.getByRole('link', { name: 'Download the picture' }).getAttribute('href');
  expect(picture).toMatch(new RegExp(`${lost}/board.png.*axes=names&upToMove=4$`));
  await me.press('Take back');
  await boardIs(me, ['X..', '.O.', '...']);
});

test('a notice hides neither a draw offer nor the end, and fades; a draw can be declined', async () => {
  const { me, friend } = await joined();
  await me.play(1, 1);
  await friend.draw(2, 1);
  await me.sees('offers a draw');
  await me.cell(2, 2).click();
  await me.sees("It isn't your turn yet.");
  expect(await me.page.locator('.detail').isVisible()).toBe(true);
  await me.press('Decline the draw');
  await me.sees('You have declined the draw.');
  expect(await me.button('Accept the draw').count()).toBe(0);

  await friend.move(2, 1, 1);
  await friend.draw(2, 2);
  const release = await hold(me, '**/draw/2');
  await me.press('Accept the draw');
  await me.sees('Accepting the draw…');
  release();
  await me.headline("It's a draw");
  await me.cell(3, 3).click();
  await me.sees('The game is already over.');
  expect(await me.page.getByText('Both sides agreed to it.').first().isVisible()).toBe(true);
  await eventually(me.notice).toBe('');
});

test('a guest whose join is unanswered is not told that they are watching', async () => {
  const url = await serve();
  const friend = await apiAt(url).create({ opponent: 'invite' });
  const me = await person();
  await me.page.goto(`${url}/#game=${friend.id}&invite=${friend.invite}`);
  await me.page.route('**/join', (route) => route.fetch());
  await me.press('Join the game');
  await me.page.locator('.players [aria-current]').waitFor();
  await me.cell(1, 1).click();
  expect(await me.notice()).toBe('You are still joining the game.');
  expect(await me.page.locator('.state').textContent()).not.toContain('watching');
});

test('the list says that it is loading, shows time and draw offers, and keeps the focus', async () => {
  const { url, me, friend } = await joined({ turnSeconds: 600, name: 'The bot' });
  await me.follow('Tic-tac-toe');
  await me.page.locator('.yours a').focus();
  await friend.draw(2, 0);
  await me.page.evaluate('dispatchEvent(new Event("online"))');
  await eventually(me.games).toEqual([
    expect.stringMatching(/^Your turn · a draw is offered · (10:00|9:\d\d) left\s+“The bot”/),
  ]);
  expect(await me.page.locator('.yours a:focus').count()).toBe(1);

  const other = await person();
  await hold(other, '**/v1/me/**');
  await other.page.goto(`${url}/#key=${await me.stored('userKey:me')}`);
  await other.press('Yes, it is my link');
  expect(await other.page.locator('.yours .hint').textContent()).toBe('Looking for your games…');
});

test('only the real bot has a badge, which gives its level', async () => {
  const { url, me } = await joined({ name: 'Тhe bot' });
  const badges = () => me.page.locator('.players .badge').allTextContents();
  expect(await badges()).toEqual(['', '']);
  await me.start(url, 'Play the bot');
  expect(await badges()).toEqual(['', 'best']);
});

test('a phone shows the whole winning run, also after it is turned, and zooms out to all of 32×32', async () => {
  const url = await serve();
  const moves = [0, 1, 2, 3].flatMap((at) => [
    [20, 20 + at],
    [0, at],
  ]);
  const game = await apiAt(url).create({ size: 32, inARow: 5, moves });
  await game.move(9, 20, 24);
  const me = await person(PHONE);
  await me.page.goto(`${url}/#game=${game.id}`);
  const cells = () => me.page.getByRole('gridcell').count();
  await eventually(() => me.labels('.won')).toHaveLength(5);
  await me.page.setViewportSize({ width: 900, height: 1400 });
  await eventually(cells).toBe(1024);
  await me.page.setViewportSize(SIDEWAYS.viewport);
  await eventually(cells).toBeLessThan(100);
  expect(await me.labels('.won')).toHaveLength(5);

  while (await me.button('Zoom out').isEnabled()) await me.press('Zoom out');
  await me.page.reload();
  await eventually(cells).toBe(1024);
});
