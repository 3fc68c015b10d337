// On a small phone that is scrolled down, nothing moves under a finger.
import { expect, test } from 'vitest';
import { apiAt } from '../support/api.ts';
import { eventually, PHONE, serve, useBrowser } from './browser.ts';

const person = useBrowser();
const SMALL = { ...PHONE, viewport: { width: 360, height: 640 } };

const marks = async (tab) => (await tab.labels('[role=gridcell]')).filter((label) => !label.startsWith('Empty'));
const placeOf = (tab) => tab.page.getByRole('grid').boundingBox();
const isWholeInSight = async (locator) => {
  const { y, height } = await locator.boundingBox();
  return y >= 0 && y + height <= SMALL.viewport.height;
};

/** Unlike a locator's tap, it scrolls nothing. Returns the function that taps the same spot again. */
async function tapOn(tab, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const tap = () => tab.page.touchscreen.tap(x + width / 2, y + height / 2);
  await tap();
  return tap;
}

test('the aiming tap, Hint and Go leave the board where it is, and what they say is in sight', async () => {
  const me = await person(SMALL);
  await me.start(await serve(), 'Play the bot', { Board: 'Gomoku' });
  await me.page.evaluate('scrollTo(0, 200)');
  const place = await placeOf(me);
  const tapAgain = await tapOn(me, me.cell(11, 5));
  await me.sees('Tap it again to play e5.');
  await eventually(() => isWholeInSight(me.page.locator('#notice'))).toBe(true);
  expect(await placeOf(me)).toEqual(place);
  await tapAgain();
  await me.sees('O played');
  expect(await marks(me)).toContain('X, e5');

  await me.press('Zoom in');
  await me.field('Cell').fill('a15');
  await me.page.evaluate('scrollTo(0, 1000)');
  const scrolled = await placeOf(me);
  await tapOn(me, me.button('Go'));
  await eventually(() => me.labels('.aimed')).toEqual(['Empty, a15']);
  await tapOn(me, me.button('Hint'));
  await me.sees(/^Try /);
  expect(await placeOf(me)).toEqual(scrolled);
});

test('a second Enter in Go only aims, and a spent arrow gives its cell back', async () => {
  const me = await person(SMALL);
  await me.start(await serve(), 'Play both sides', { Size: 100 });
  await me.page.getByRole('spinbutton', { name: 'Row' }).fill('6');
  await me.page.getByRole('spinbutton', { name: 'Column' }).fill('1');
  for (const _ of [1, 2]) await me.page.keyboard.press('Enter');
  await me.sees('Press it again to play row 6, column 1.');
  expect(await marks(me)).toEqual([]);

  await me.page.evaluate('scrollTo(0, 0)');
  const tapAgain = await tapOn(me, me.button('Pan up'));
  await me.button('Pan up').waitFor({ state: 'hidden' });
  await tapAgain();
  await me.sees('X played row 1,');
});

test('a tap meant for the invite only aims, when the friend has just joined and the board has taken its place', async () => {
  const url = await serve();
  const me = await person(SMALL);
  const friend = await person();
  await me.start(url, 'Play a friend');
  const now = Date.now();
  await me.page.clock.setFixedTime(now);
  const tapAgain = await tapOn(me, me.button('Copy link'));
  await friend.page.goto(await me.link());
  await friend.press('Join the game');
  await me.headline('Your turn');
  await tapAgain();
  await me.sees('Tap it again to play');
  expect(await marks(me)).toEqual([]);

  await me.page.clock.setFixedTime(now + 1000);
  await me.cell(3, 1).tap();
  await eventually(() => marks(me)).toEqual(['X, a1']);
});

test("at a game's end Rematch is in sight, and neither a long headline nor the other's rematch moves the replay", async () => {
  const url = await serve();
  const friend = await apiAt(url).create({ opponent: 'invite', name: 'W'.repeat(32) }, undefined, 'f'.repeat(32));
  const me = await person(SMALL);
  await me.page.goto(`${url}/#game=${friend.id}&invite=${friend.invite}`);
  await me.press('Join the game');
  await me.sees("'s turn");
  await friend.move(1, 0, 0);
  await me.play(2, 2);
  await me.press('Resign');
  await me.press('Yes, resign');
  await me.sees('You resigned.');
  await me.page.evaluate('scrollTo(0, 0)');
  expect(await isWholeInSight(me.button('Rematch'))).toBe(true);
  await me.page.evaluate('scrollTo(0, 200)');
  const place = await me.button('Next move').boundingBox();
  await me.press('Previous move');
  await friend.rematch(1);
  await me.button('Accept the rematch').waitFor();
  expect(await me.button('Next move').boundingBox()).toEqual(place);
});

test("a form's error stands by its field, and an erasure that can't be sent says so", async () => {
  const me = await person({ ...SMALL, expected: [/ERR_INTERNET_DISCONNECTED/] });
  await me.start(await serve(), 'Play both sides');
  await me.press('New game');
  await me.fill({ Size: 1, 'Time each': '5:00' });
  await me.press('Play both sides');
  const fault = me.page.getByRole('alert').filter({ hasText: 'Size must be' });
  expect([await isWholeInSight(fault), await isWholeInSight(me.field('Size'))]).toEqual([true, true]);

  await me.context.setOffline(true);
  await me.page.evaluate('scrollTo(0, 1000)');
  await me.press('Erase my data');
  await me.press('Yes, erase it');
  await me.sees('Erasing your data… The server is unavailable, or you are offline.');
  await eventually(() => isWholeInSight(me.page.locator('#pending'))).toBe(true);
});
