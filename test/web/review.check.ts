import { expect, test } from 'vitest';
import { apiAt } from '../support/api.ts';
import { filled } from '../support/long-games.ts';
import { eventually, hold, PHONE, serve, useBrowser } from './browser.ts';

const person = useBrowser();

test('a review is loaded when it is asked for, marks the losing move, and its line is stepped through by keyboard', async () => {
  const url = await serve();
  // After a corner, only the centre holds the draw.
  const game = await apiAt(url).create({
    moves: [
      [0, 0],
      [0, 1],
      [1, 1],
      [2, 2],
      [1, 0],
      [2, 0],
    ],
  });
  await game.move(7, 1, 2);
  const me = await person();
  const scripts = [];
  me.page.on('worker', (worker) => scripts.push(worker.url()));
  await me.page.goto(`${url}/#game=${game.id}`);
  await me.headline('X wins');
  expect(scripts).toEqual([]);

  const release = await hold(me, '**/worker.js');
  await me.button('Review the game').press('Enter');
  await me.page.getByRole('progressbar').waitFor();
  release();
  await me.sees('One move is worth a look.');
  expect(scripts).toEqual([`${url}/worker.js`]);
  expect(await me.page.locator('.ticks i').count()).toBe(1);
  await me.page.keyboard.press('Tab');
  await me.page.keyboard.press('Enter');
  await me.headline('Move 2 of 7');
  await me.sees('This loses by force. O could have held the draw with b2. Try b2.');
  expect(await me.labels('.better')).toEqual(['Empty, better, b2']);

  await me.button('Show how X wins').press('Enter');
  await me.sees('These moves were not played.');
  expect(await me.page.getByRole('link', { name: 'Download the picture' }).count()).toBe(0);
  await me.page.getByRole('slider').press('End');
  expect(await me.labels('.won')).toEqual(new Array(3).fill(expect.stringMatching(/^X/)));
  await me.press('Back to the game');
  await me.press('Previous move');
  await me.sees('With best play, this is a draw.');
  expect(await me.board()).toEqual(['X..', '...', '...']);
});

test('a record is pasted or chosen, what is wrong with one is named, and its game is played on', async () => {
  const me = await person(PHONE);
  await me.page.goto(await serve());
  await me.follow('Open a record');
  const paste = async (text) => {
    await me.page.locator('textarea').fill(text);
    await me.press('Open');
  };
  await paste(' ');
  await me.sees('The text is empty.');
  await paste('{ "moves": [');
  await me.sees('JSON');
  expect(await me.notice()).not.toContain('SyntaxError');
  await paste('h8 i9 H8');
  await me.sees(/^Move 3 is illegal.*h8/);
  await me.sees('O played i9.');
  await me.press('Open another');
  await paste('[Rule "Renju"]\n1. h8 i9');
  await me.sees('renju is another game');
  expect(await me.notice()).not.toMatch(/inARow|--/);
  await paste('(;RE[B+R];B[hh])');
  await me.headline('X wins');
  await me.sees('O resigned.');
  await me.press('Open another');
  const choose = (text) =>
    me.field('A file').setInputFiles({ name: 'games.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await me.page.locator('textarea').fill('h8');
  await choose('h8 '.repeat(1_500_000));
  await me.press('Open');
  await me.sees('larger than 4 MiB');

  await choose('\uFEFF(;GM[4]SZ[15];B[hh])\r\n(;GM[4]SZ[9]PB[<b>Red</b>]PW[Blue];B[ee];W[ed];B[fe])');
  await me.press('2. <b>Red</b> \\(X\\) against Blue');
  await me.sees('X played f5.');
  await me.press('Previous move');
  await me.press('Play on against the bot');
  await me.headline('Your turn');
  expect((await me.labels('[role=gridcell]')).filter((label) => !label.startsWith('Empty'))).toEqual([
    'O, e6',
    'X, e5',
  ]);
  await me.page.goBack();
  await me.page.reload();
  await me.sees('X played f5.');
  await me.page.goBack();
  await eventually(() => me.page.locator('.records button').count()).toBe(2);
});

test('a review that reaches its limit says so', async () => {
  const me = await person();
  await me.page.goto(await serve());
  await me.follow('Open a record');
  await me.page.locator('textarea').fill(JSON.stringify(filled({ size: 32, inARow: 4 })));
  await me.press('Open');
  await me.press('Review the game');
  await me.page.getByText('The review was cut short').waitFor({ timeout: 60_000 });
});
