// Walks through every state of the page. With SCREENSHOTS=FOLDER it also saves a picture of each, to be looked at.
import { join } from 'node:path';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { createClient } from '../../client/index.ts';
import { apiAt } from '../support/api.ts';
import { DESKTOP, eventually, OFFLINE, PHONE, SIDEWAYS, serve, useBrowser, ZOOMED } from './browser.ts';

const person = useBrowser();
const NARROWEST = { ...PHONE, viewport: { width: 320, height: 640 } };

/** Runs in the page. Names what overlaps, is too small to read, or floats over something else. */
function flaws() {
  const found = [];
  const ink = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  };
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const labels = [...document.querySelectorAll('.edge > span')].filter(
    (label) => getComputedStyle(label).visibility === 'visible',
  );
  const board = document.querySelector('.board')?.getBoundingClientRect();
  const boxes = labels.map(ink);
  labels.forEach((label, index) => {
    if (Number.parseFloat(getComputedStyle(label).fontSize) < 10) found.push(`${label.textContent} is tiny`);
    if (boxes.slice(0, index).some((box) => overlap(box, boxes[index]))) found.push(`${label.textContent} collides`);
    const { left, right, width } = boxes[index];
    if (width && (left < board.left - 1 || right > board.right + 1)) found.push(`${label.textContent} overflows`);
  });
  const notices = document.querySelector('#notices').getBoundingClientRect();
  for (const control of document.querySelectorAll(
    'main :is(button, input, .edge):not(dialog *, details:not([open]) *)',
  )) {
    if (overlap(notices, control.getBoundingClientRect())) found.push(`a notice covers ${control.outerHTML}`);
  }
  for (const card of document.querySelectorAll('.players li')) {
    if (card.scrollWidth > card.clientWidth) found.push(`${card.textContent} is cut off`);
  }
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) found.push('it scrolls sideways');
  return found;
}

test.each([
  ['phone', 'light', NARROWEST],
  ['sideways', 'dark', SIDEWAYS],
  ['zoomed', 'light', ZOOMED],
  ['desktop', 'dark', DESKTOP],
])('%s and %s, no state has an axe violation or a flaw in its layout', async (device, colorScheme, screen) => {
  const url = await serve();
  const api = apiAt(url);
  const me = await person({ ...screen, colorScheme, reducedMotion: 'reduce', expected: OFFLINE });
  const { page } = me;

  let count = 0;
  async function look(state) {
    if (process.env.SCREENSHOTS) {
      const name = `${device}-${String(++count).padStart(2, '0')}-${state}.png`;
      const fullPage = device === 'phone' || device === 'desktop';
      await page.screenshot({ path: join(process.env.SCREENSHOTS, name), scale: 'css', fullPage });
    }
    if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
    // Hundreds of cells that are all alike would take most of the time.
    const context = { exclude: ['.cells > :nth-child(n + 4)'] };
    const { violations } = await page.evaluate(
      (all) => window.axe.run(all, { preload: false, resultTypes: ['violations'] }),
      context,
    );
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} ${node.html} ${node.failureSummary}`),
    );
    expect.soft([...found, ...(await page.evaluate(flaws))], state).toEqual([]);
  }
  const open = (fragment) => page.goto(`${url}/#${fragment}`);

  await me.start(url, 'Play a friend');
  await look('waiting');

  const terms = {
    opponent: 'invite',
    turnSeconds: 900,
    clock: { seconds: 1800 },
    name: 'Wilhelmina Wolkenkuckucksheim II',
  };
  const game = await api.create(terms, undefined, 'w'.repeat(32));
  await open(`game=${game.id}&inv`);
  await me.sees('cut short');
  await look('cut');
  await open(`game=${game.id}&invite=${game.invite}`);
  await me.headline("You're invited to play");
  await look('invited');

  await me.press('Join the game');
  await me.sees("…'s turn");
  await game.move(1, 1, 1);
  await me.play(1, 2);
  await game.move(3, 0, 0);
  await game.draw(1, 3);
  await me.sees('offers a draw');
  await look('offer');

  await me.context.setOffline(true);
  await me.cell(3, 3).click();
  await me.cell(1, 1).click();
  await me.sees('Reconnecting');
  await look('refused');
  await me.context.setOffline(false);
  await me.sees("…'s turn");

  await me.press('Resign');
  await look('resigning');
  await me.press('Keep playing');

  await game.move(5, 2, 0);
  await me.play(2, 1);
  await game.move(7, 0, 2);
  await game.rematch(1);
  await me.sees('wants a rematch');
  await look('lost');

  await me.press('Previous move');
  const board = await page.locator('.board').boundingBox();
  const steps = await page.locator('.replay').boundingBox();
  const heightOfBoth = Math.max(board.y + board.height, steps.y + steps.height) - Math.min(board.y, steps.y);
  expect.soft(heightOfBoth, 'the board and its step buttons').toBeLessThanOrEqual(screen.viewport.height);
  await look('replay');

  // Ten of X's marks in each of two columns make the widest counters stand side by side.
  const moves = Array.from({ length: 20 }, (_, at) => [
    [at >> 1, 8 + (at % 2)],
    [9 + (at >> 1), 10 + (at % 2)],
  ]).flat();
  await open(`game=${(await api.create({ size: 19, moves })).id}`);
  await me.headline("X's turn");
  await look('dense');

  const widest = await api.create({ size: 32, moves });
  await open(`game=${widest.id}`);
  await me.cell(19, 12).waitFor();
  while (await me.button('Zoom out').isEnabled()) await me.press('Zoom out');
  await look('zoomed-out');

  await me.start(url, 'Play the bot', { Board: 'Gomoku' });
  await me.play(8, 8);
  await me.press('Hint');
  await me.sees(/^Try [a-o]\d/);
  await look('hint');
  await me.press('Show the counters');
  await look('counters');

  await me.start(url, 'Play both sides', { Board: 'Vast' });
  await me.play(5001, 5001);
  await look('vast');
  await me.cell(5001, 5001).press('Control+End');
  await look('far-corner');

  await open('record');
  await me
    .field('Or paste it')
    .fill(
      '(;GM[4]SZ[15]PB[ＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷＷ];B[hh];W[aa];B[ih];W[ba];B[jh];W[oo];B[kh])(;GM[4]SZ[9])',
    );
  await me.press('Open');
  await me.sees('7 moves');
  await look('records');
  await me.press('1. ');
  await me.press('Review the game');
  await me.press('Move \\d');
  await look('review');
  await me.press('Show how');
  await look('line');

  await open('new');
  await me.field('Your name').fill('Ｗ'.repeat(32));
  await me.press('Start a league');
  await me.sees('Nobody has played');
  await look('new-league');
  const leagueKey = new URLSearchParams(new URL(await me.link()).hash).get('key');
  const rival = await createClient(url, { leagueKey, userKey: 'r'.repeat(32) }).create({
    opponent: 'invite',
    name: 'The bot',
  });
  await open(`game=${rival.id}&invite=${rival.invite}`);
  await me.press('Join the game');
  await me.sees("'s turn");
  await rival.play(0, 0);
  await me.play(2, 2);
  await rival.resign();
  await me.sees('Your rating went');
  await look('rated');
  await me.follow('League 1');
  await me.sees('beat');
  await createClient(url, { leagueKey }).create({ label: 'Ｗ'.repeat(100) });
  await me.press('Close the league');
  await me.sees('Being played now');
  await page.getByText('Members', { exact: true }).click();
  await page.locator('.members li summary').first().click();
  await look('league');
  await me.press('Void');
  await look('voiding');
  await me.press('Keep it');
  await me.press('Play anyone');
  await me.press('Cancel the search');
  await me.sees('You cancelled the search.');
  await look('called-off');
  await me.start(url, 'Play a friend', { Board: 'Classic' });
  const invite = new URLSearchParams(new URL(await me.link()).hash).get('invite');
  const waiting = me.id();
  await me.press('New game');
  await createClient(url).join(waiting, invite);
  await me.sees('Your game has started');
  await look('started');
  await me.press('Erase my data');
  await look('erasing');
  await me.press('Keep it');

  await open('game=nonsense');
  await me.sees('The link is incomplete');
  await look('broken');
  await open(`key=${'a'.repeat(40)}`);
  await me.sees('Bring your games here?');
  await look('key');

  await me.press('No');
  await me.sees('Your games');
  await look('home');
  await me.fill({ Size: 40, 'Time each': '5:00' });
  await page.getByText('Play on another device').click();
  await me.press('Play the bot');
  await look('custom');
});

test('zooming to 200% makes the board no smaller', async () => {
  const url = await serve();
  const { id } = await apiAt(url).create();
  const widths = [];
  for (const screen of [DESKTOP, ZOOMED]) {
    const { page } = await person(screen);
    await page.goto(`${url}/#game=${id}`);
    widths.push((await page.getByRole('grid').boundingBox()).width / screen.viewport.width);
  }
  expect(widths[1]).toBeGreaterThanOrEqual(widths[0]);
});

test('with a 32 px font, 20×20 has only its own rows, and "Last move" in a replay finds the move that is shown', async () => {
  const url = await serve();
  const game = await apiAt(url).create({
    size: 20,
    moves: [
      [0, 0],
      [19, 19],
    ],
  });
  await game.resign(1);
  const me = await person({ viewport: { width: 1200, height: 800 } });
  await (await me.context.newCDPSession(me.page)).send('Page.setFontSizes', { fontSizes: { standard: 32 } });
  await me.page.goto(`${url}/#game=${game.id}`);
  await me.press('Previous move');
  await me.cell(1, 1).press('Control+End');
  await me.press('Last move');
  await eventually(async () => (await me.labels('[role=gridcell]'))[0]).toBe('X, a20');
  expect(await me.page.locator('.beyond .on').evaluateAll((all) => all.map(({ classList }) => classList[0]))).toEqual([
    'down',
    'right',
  ]);
  expect(await me.page.evaluate(flaws)).toEqual([]);
});
