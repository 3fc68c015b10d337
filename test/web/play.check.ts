import { describe, expect, test } from 'vitest';
import { eventually, LAN_HOST, PHONE, serve, useBrowser } from './browser.ts';

const person = useBrowser();

const counters = async (tab) => (await tab.labels('.counter')).map((label) => label.split(': ')[1]).join(' ');
const announced = (tab) => eventually(() => tab.page.locator('#announcer').textContent());

test.each([
  ['push', { push: true }, 'Live'],
  ['polling', { push: false }, 'Connected'],
])('with %s, two people play to a win and a rematch while a third watches', async (_name, options, state) => {
  const url = await serve(options);
  const host = await person();
  const guest = await person(PHONE);
  const eve = await person();
  await host.start(url, 'Play a friend');
  await host.headline('Waiting for your friend');
  const invite = await host.link();
  expect(new URL(invite)).toMatchObject({ search: '', hash: expect.stringContaining('invite=') });

  // Opening the link takes no seat.
  await eve.page.goto(invite);
  await eve.headline("You're invited to play");
  await guest.page.goto(invite);
  await guest.press('Join the game');
  await guest.headline("Your friend's turn");
  await eve.sees('The seat is taken, so you are watching.');
  expect(guest.page.url()).toBe(host.page.url());
  for (const tab of [host, guest, eve])
    await eventually(() => tab.page.locator('#connection').textContent()).toBe(state);

  await guest.cell(1, 1).click();
  await guest.sees("It isn't your turn yet.");
  await eve.cell(1, 1).click();
  await eve.sees('so you have no move');

  await host.play(1, 1);
  await announced(guest).toBe('X played a3. Your turn.');
  await guest.play(1, 2);
  await host.play(2, 2);
  await guest.play(1, 3);
  await host.play(3, 3);
  await Promise.all([host.headline('You win!'), guest.headline('Your friend wins'), eve.headline('X wins')]);
  for (const tab of [host, guest, eve]) {
    expect(await tab.board()).toEqual(['XOO', '.X.', '..X']);
    // Rows, columns, diagonal, anti-diagonal.
    expect(await counters(tab)).toBe('−1 +1 +1 +1 0 0 +3 0');
    expect(await tab.labels('.won')).toEqual(['X, winning, a3', 'X, winning, b2', 'X, winning, c1']);
    await tab.sees('Diagonal reached +3.');
  }

  await host.press('Rematch');
  await host.headline('Waiting for your friend');
  await guest.sees('Your friend wants a rematch.');
  await host.page.goBack();
  await host.sees('You have asked for a rematch.');
  await host.press('Go to the rematch');
  await guest.press('Accept the rematch');
  await guest.headline('Your turn');
  await eve.press('Watch the rematch');
  await guest.play(2, 2);
  await host.play(1, 1);
  await eventually(eve.board).toEqual(['O..', '.X.', '...']);

  await guest.press('Resign');
  await guest.press('Yes, resign');
  await host.sees('Your friend resigned.');
  await eve.headline('O wins');
});

test('the bot answers, a rematch lets it open, and the game can be stepped through', async () => {
  const me = await person();
  await me.start(await serve(), 'Play the bot');
  // Always the first free cell: the corner, its neighbour, and then a move that fails to block.
  for (let turn = 0; turn < 3; turn++) {
    const free = (await me.board()).join('').indexOf('.');
    await me.play(Math.floor(free / 3) + 1, (free % 3) + 1);
  }
  await me.headline('The bot wins');
  expect(await me.board()).toEqual(['XXO', 'XO.', 'O..']);

  await me.press('Previous move');
  await me.headline('Move 5 of 6');
  expect(await me.board()).toEqual(['XXO', 'XO.', '...']);
  expect(await me.labels('.won')).toEqual([]);
  await me.page.getByRole('slider').press('Home');
  expect(await counters(me)).toBe('0 0 0 0 0 0 0 0');
  await me.press('Next move');
  expect(await counters(me)).toBe('+1 0 0 +1 0 0 +1 0');
  await announced(me).toBe('Move 1: X played a3.');

  await me.press('Rematch');
  await me.headline('Your turn');
  expect((await me.board()).join('').replaceAll('.', '')).toBe('X');
});

test('a whole game can be played by keyboard alone', async () => {
  const me = await person();
  const type = async (keys) => {
    for (const key of keys.split(' ')) await me.page.keyboard.press(key);
  };
  await me.page.goto(await serve());
  await me.headline('Three in a row. Or ten thousand.');
  expect(await me.page.locator('.sample .counter:visible').count()).toBe(8);
  await type('Tab Tab Tab Tab Tab Tab Tab Enter');
  const turns = [
    'ArrowUp Enter',
    'ArrowDown Space',
    'ArrowUp ArrowRight Enter',
    'ArrowDown Enter',
    'ArrowUp End Enter',
  ];
  for (const [index, keys] of turns.entries()) {
    await me.headline(index % 2 === 0 ? "X's turn" : "O's turn");
    await type(keys);
  }
  await announced(me).toBe('X played c3. X wins. Row 3 reached +3.');
  await type('Tab Enter');
  await me.headline("X's turn");
});

test("a clock counts down and ends the game, although this browser's own is an hour ahead", async () => {
  const url = await serve();
  const me = await person();
  await me.context.clock.setSystemTime(Date.now() + 3_600_000);
  await me.start(url, 'Play the bot', { 'Time a move': 600 });
  await me.sees(/^9:\d\d left$/);
  await me.start(url, 'Play the bot', { 'Time a move': 2 });
  await me.sees('You ran out of time.');
});

test('in gomoku on a phone, the first tap aims and the second plays', async () => {
  const me = await person(PHONE);
  await me.page.goto(await serve());
  await me.page.getByRole('radio', { name: 'Gomoku' }).check();
  await me.press('Play both sides');
  await me.headline("X's turn");
  await me.cell(8, 3).tap();
  await me.cell(8, 8).tap();
  expect(await me.notice()).toBe('Tap it again to play h8.');
  expect((await me.board()).join('')).toBe('.'.repeat(225));
  await me.cell(8, 8).tap();
  await eventually(me.notice).toBe('');
  await me.sees('X played h8.');
});

describe('the largest board', () => {
  const corner = async (tab) => (await tab.labels('[role=gridcell]'))[0];

  test('takes a move in its far corner, which a watcher is shown', async () => {
    const me = await person();
    const watcher = await person(PHONE);
    await me.start(await serve(), 'Play both sides', { Size: 10_000 });
    await watcher.page.goto(me.page.url());
    await watcher.headline("X's turn");
    expect(await me.page.locator('*').count()).toBeLessThan(1000);

    await me.page.getByRole('spinbutton', { name: 'Row' }).fill('10000');
    await me.page.getByRole('spinbutton', { name: 'Column' }).fill('10000');
    await me.press('Go');
    await me.page.keyboard.press('Enter');
    await watcher.sees('X played row 10,000, column 10,000.');
    expect((await watcher.board()).at(-1)).toMatch(/^\.+X$/);
    expect((await watcher.labels('.counter')).filter((label) => !label.endsWith(': 0'))).toEqual([
      'Row 10,000 counter: +1',
      'Column 10,000 counter: +1',
      'Diagonal counter: +1',
    ]);

    await me.page.keyboard.press('Control+Home');
    expect(await corner(me)).toBe('Empty, row 1, column 1');
    await me.press('Last move');
    expect((await me.board()).at(-1)).toMatch(/X$/);
  });

  test('pans by dragging and scrolling, and a drag plays no move', async () => {
    const me = await person();
    await me.start(await serve(), 'Play both sides', { Size: 10_000 });
    await me.cell(6, 6).dragTo(me.cell(3, 4));
    expect(await corner(me)).toBe('Empty, row 4, column 3');
    await me.page.mouse.wheel(0, 5.5 * (await me.cell(6, 6).boundingBox()).height);
    await eventually(() => corner(me)).toBe('Empty, row 9, column 3');
    await me.play(10, 5);
    await me.sees('X played row 10, column 5.');
  });

  test('pans under a finger, and then takes a tap', async () => {
    const me = await person(PHONE);
    await me.start(await serve(), 'Play both sides', { Size: 10_000 });
    const { x, y, width } = await me.cell(5, 5).boundingBox();
    const devTools = await me.context.newCDPSession(me.page);
    const touch = (type, ...touchPoints) => devTools.send('Input.dispatchTouchEvent', { type, touchPoints });
    const at = (cells) => ({ x: x + (0.5 - cells) * width, y: y + (0.5 - cells) * width });
    await touch('touchStart', at(0));
    for (const cells of [1, 2, 3]) await touch('touchMove', at(cells));
    await touch('touchEnd');
    await eventually(() => corner(me)).toBe('Empty, row 4, column 4');
    await me.cell(6, 6).tap();
    await me.sees('X played row 6, column 6.');
    expect(await me.page.locator('.beyond .on').count()).toBe(4);
  });
});

test('on a plain-http origin with storage blocked, a link is copied and a game is joined', async () => {
  const url = (await serve()).replace('127.0.0.1', LAN_HOST);
  const host = await person();
  const guest = await person();
  await guest.context.addInitScript(() => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    });
  });
  await host.start(url, 'Play a friend');
  expect(await host.page.evaluate('isSecureContext')).toBe(false);
  await host.press('Copy link');
  await host.sees('Link copied.');
  await host.page.evaluate(() => document.body.appendChild(document.createElement('textarea')).focus());
  await host.page.keyboard.press('ControlOrMeta+V');
  const pasted = await host.page.locator('textarea').inputValue();
  expect(pasted).toBe(await host.link());

  // As a chat program passes it on.
  await guest.page.goto(`${pasted.replace('#', '?utm_source=chat#')}).`);
  await guest.press('Join the game');
  await guest.sees("This browser isn't saving anything");
  await host.play(1, 1);
  await guest.play(2, 2);
  await eventually(host.board).toEqual(['X..', '.O.', '...']);
});
