import { createHash } from 'node:crypto';
import { createServer, request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../local/listen.ts';
import { apiAt } from '../support/api.ts';
import { eventually, serve, useBrowser } from './browser.ts';

const person = useBrowser();

test('a damaged invite is mended, or explained with a place to paste the whole one', async () => {
  const url = await serve();
  const game = await apiAt(url).create({ opponent: 'invite' });
  const me = await person({ expected: [/401.*\/join$/] });
  const whole = `${url}/#game=${game.id}&invite=${game.invite}`;
  const open = async (address) => {
    await me.page.goto('about:blank');
    await me.page.goto(address);
  };

  for (const address of [whole.replace('&', '&amp;'), whole.replace('#', '%23')]) {
    await open(address);
    await me.headline("You're invited to play");
    expect(me.page.url()).toBe(whole);
  }
  for (const cut of [5, 22, 26]) {
    await open(whole.slice(0, -cut));
    await me.sees("This link's invite is cut short.");
    expect(await me.button('Join the game').count()).toBe(0);
  }
  await open(whole.slice(0, -35));
  await me.sees('The link is incomplete.');

  await me.page.getByRole('textbox').fill(whole.replace(game.invite, 'x'.repeat(22)));
  await me.press('Open');
  await me.press('Join the game');
  await me.sees("This link's invite is wrong.");
  await me.page.getByRole('textbox').fill(` ${whole} `);
  await me.press('Open');
  await me.press('Join the game');
  await me.headline("Your friend's turn");
});

test('what release 1.0 stored still opens: seats, an unsent move and join, and the rematch of a game that was left', async () => {
  const url = await serve();
  const api = apiAt(url);
  const [left, moved, joined] = await Promise.all([1, 2, 3].map(() => api.create({ opponent: 'invite' })));
  const key = crypto.randomUUID();
  await Promise.all([left.join(), moved.join(), joined.join(key)]);
  const stored = {
    [`joining:${joined.id}`]: { invite: joined.invite, key },
    [`move:${moved.id}`]: { number: 1, row: 1, col: 1, player: 1 },
  };
  for (const game of [left, moved]) {
    const { users, awaited, drawOffer, exact, clock, remainingMs, counters, ...released } = await game.read();
    stored[`seats:${game.id}`] = [{ player: 1, token: game.tokens[1] }];
    stored[`summary:${game.id}`] = { ...released, board: null };
  }
  await left.resign(2);
  const rematch = (await left.rematch(2)).body.game;
  const items = Object.entries(stored).map(([name, value]) => ({
    name: `tictactoe:${name}`,
    value: JSON.stringify(value),
  }));
  const me = await person({ storageState: { cookies: [], origins: [{ origin: url, localStorage: items }] } });

  await me.page.goto(`${url}/#game=${rematch.id}`);
  await me.headline('Your friend wants a rematch');
  await me.press('Accept the rematch');
  await me.headline("Your friend's turn");
  await eventually(moved.read).toMatchObject({ moveCount: 1 });
  await me.press('New game');
  await eventually(me.games).toEqual(new Array(3).fill(expect.stringContaining("Your friend's turn")));
});

test('under a path prefix, with or without the final slash, games start and links keep the prefix', async () => {
  const target = await serve({ push: false });
  const proxy = createServer((incoming, response) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith('/ttt')) return response.writeHead(404).end();
    const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(
      request(target + (url.slice(4) || '/'), { method, headers }, relay).on('error', () => response.destroy()),
    );
  });
  const running = await listen(proxy, '127.0.0.1', 0);
  onTestFinished(() => {
    proxy.closeAllConnections();
    return running.close();
  });
  const host = await person();
  const guest = await person();
  await host.start(`${running.url}/ttt`, 'Play a friend');
  expect(await host.link()).toContain('/ttt#game=');
  await guest.page.goto((await host.link()).replace('#', '/%23'));
  await guest.press('Join the game');
  await host.play(1, 1);
  for (const { page } of [host, guest]) {
    expect(await page.locator('footer a').getAttribute('href')).toBe(`${running.url}/ttt/v1/openapi.json`);
  }
});

test('where games need a create key, the page says so', async () => {
  const url = await serve({ createKeyHash: createHash('sha256').update('secret').digest('hex') });
  const me = await person({ expected: [/401.*\/v1\/games$/] });
  await me.page.goto(url);
  await me.press('Play the bot');
  await me.sees('This server gives new games only to those with a link from its owner.');
});

test('the form starts nothing on Enter, keeps what was typed, and says what it refuses', async () => {
  const me = await person();
  await me.page.goto(await serve());
  await me.fill({ Board: 'Custom', 'In a row to win': 5, 'Time a move': '9:30' });
  await me.field('Size').clear();
  await me.field('Size').pressSequentially('40\n');
  await me.press('Play the bot');
  await me.sees('Size is too large: the bot plays on boards up to 32×32.');
  await me.field('Size').fill('12');
  expect(await me.page.getByText('too large').count()).toBe(0);
  await me.press('Play the bot');
  await me.headline('Your turn');
  await me.sees('12×12, 5 in a row, 9:30 a move.');
  await me.page.goBack();
  await eventually(me.games).toHaveLength(1);
  expect([await me.field('Size').inputValue(), await me.field('In a row to win').inputValue()]).toEqual(['12', '5']);
});
