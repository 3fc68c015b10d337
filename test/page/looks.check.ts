// Walks through every state of the page. With SCREENSHOTS=FOLDER it also saves a picture of each, to be looked at.
import { join } from 'node:path';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { apiAt } from '../support/api.ts';
import { DESKTOP, PHONE, serve, useBrowser } from './browser.ts';

const person = useBrowser();

test.each([
  ['phone', 'light', PHONE],
  ['phone', 'dark', PHONE],
  ['desktop', 'light', DESKTOP],
  ['desktop', 'dark', DESKTOP],
])('on a %s, %s, no state has an axe violation or scrolls sideways', async (device, colorScheme, screen) => {
  const url = await serve();
  const api = apiAt(url);
  const expected = [/ERR_INTERNET_DISCONNECTED/, /404.*\/v1\/games\/nonsense/];
  const me = await person({ ...screen, colorScheme, reducedMotion: 'reduce', expected });
  const { page } = me;

  let count = 0;
  async function look(state) {
    if (process.env.SCREENSHOTS) {
      const name = `${device}-${colorScheme}-${String(++count).padStart(2, '0')}-${state}.png`;
      await page.screenshot({ path: join(process.env.SCREENSHOTS, name), fullPage: true });
    }
    if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run({ preload: false, resultTypes: ["violations"] })');
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} ${node.html} ${node.failureSummary}`),
    );
    expect.soft(found, state).toEqual([]);
    expect.soft(await page.evaluate('document.documentElement.scrollWidth'), state).toBe(screen.viewport.width);
  }

  await page.goto(url);
  await look('home');

  await me.start(url, 'Play a friend');
  await look('waiting');

  const game = await api.create({ opponent: 'invite', turnSeconds: 600 });
  await page.goto(`${url}/#game=${game.id}&invite=${game.invite}`);
  await me.headline("You're invited to play");
  await look('invited');

  await me.press('Join the game');
  await me.headline("Your friend's turn");
  await game.move(1, 1, 1);
  await me.play(1, 2);
  await game.move(3, 0, 0);
  await me.headline('Your turn');
  await me.cell(1, 1).click();
  await me.sees('That cell is taken');
  await look('refused');

  await me.context.setOffline(true);
  await me.cell(3, 3).click();
  await me.sees('Reconnecting');
  await look('offline');
  await me.context.setOffline(false);
  await me.headline("Your friend's turn");

  await me.press('Resign');
  await look('resigning');
  await me.press('Keep playing');

  await game.move(5, 2, 0);
  await me.play(2, 1);
  await game.move(7, 0, 2);
  await me.headline('Your friend wins');
  await look('lost');

  await me.press('Previous move');
  await look('replay');

  const gomoku = await api.create({ size: 15, inARow: 5 });
  await gomoku.play(
    [0, 1, 2, 3, 4]
      .flatMap((step) => [
        [5 + step, 4 + step],
        [6 + (step % 2), 7 + step],
      ])
      .slice(0, 9),
  );
  await page.goto(`${url}/#game=${gomoku.id}`);
  await me.headline('X wins');
  await look('gomoku');

  await me.start(url, 'Play both sides', { Size: 19, 'In a row to win': 5 });
  await me.play(10, 10);
  await (screen.hasTouch ? me.cell(9, 11).tap() : me.cell(9, 11).hover());
  await look('aiming');

  await me.start(url, 'Play both sides', { Size: 10_000 });
  await me.cell(1, 1).press('Control+End');
  await me.play('10,000', '10,000');
  await me.play('9,998', '9,999');
  await look('largest');

  await page.goto(`${url}/#game=nonsense`);
  await me.sees('The link may be incomplete');
  await look('missing');

  await page.getByRole('link', { name: 'Start a new game' }).click();
  await page.getByRole('radio', { name: 'Custom' }).check();
  await me.sees('Your games');
  await look('custom');
});
