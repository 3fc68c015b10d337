import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../local/server.ts';
import { LAN_HOST } from './browser.ts';
import { startFirefox } from './firefox.ts';

const RIGHT = '\uE014';
const ENTER = '\uE007';

test('in Firefox, on a plain-http origin: an invite, a win, a rematch, anyone, the bot, a league, a review, a record and an erasure', async () => {
  const server = await startServer();
  onTestFinished(() => server.close());
  const url = server.url.replace('127.0.0.1', LAN_HOST);
  const { person, errors } = await startFirefox();
  const host = await person();
  const guest = await person();

  await host.open(url);
  expect(
    await host.value('isSecureContext || Boolean(crypto.subtle || crypto.randomUUID || navigator.clipboard)'),
  ).toBe(false);
  await host.press('Play a friend');
  await host.press('Copy link');
  await host.sees('Link copied.');
  await guest.open(await host.value('document.querySelector(".share input").value'));
  await guest.press('Join the game');
  for (const [index, cell] of ['a3', 'b3', 'b2', 'c3', 'c1'].entries()) {
    const player = index % 2 === 0 ? host : guest;
    await player.sees('Your turn');
    await player.press(`Empty, ${cell}`);
    await player.sees(index < 4 ? "Your friend's turn" : 'You win!');
  }
  await guest.sees('Live');
  if (process.env.SCREENSHOTS) writeFileSync(join(process.env.SCREENSHOTS, 'firefox.png'), await host.screenshot());
  await host.press('Previous move');
  await host.sees('Move 4 of 5');

  await host.press('Rematch');
  await guest.press('Accept the rematch');
  await guest.sees('Your turn');
  await guest.press('Resign');
  await guest.press('Yes, resign');
  await host.sees('Your friend resigned.');

  await host.press('New game');
  await host.press('Play anyone');
  await host.sees('Looking for an opponent');
  await guest.press('New game');
  await guest.press('Play anyone');
  await guest.sees("Your opponent's turn");
  await host.open(url);
  await host.sees('Your opponent · 3×3');

  await host.press('Play the bot');
  await host.sees('Offer a draw');
  await host.activate();
  await host.type(RIGHT, ENTER);
  await host.sees('O played');

  await host.press('New game');
  await host.press('Start a league');
  await host.sees('Nobody has played a rated game yet.');
  await guest.open(await host.value('document.querySelector(".share input").value'));
  await guest.sees('Latest results');
  await host.press('Close the league');
  await host.press('Reopen the league');
  await host.sees('The league is open.');
  await host.press('Play anyone');
  await host.sees('Looking for an opponent');
  await guest.press('Play anyone');
  for (const [index, cell] of ['a3', 'b3', 'b2', 'c3', 'c1'].entries()) {
    const player = index % 2 === 0 ? host : guest;
    await player.sees('Your turn');
    await player.press(`Empty, ${cell}`);
    await player.sees(index < 4 ? "Your opponent's turn" : 'Your rating went from 1500');
  }
  await guest.press('Review the game');
  await guest.press('Move 2: O b3');
  await guest.press('Show how X wins');
  await guest.sees("X's win, move 1");

  await guest.open(`${url}/#record`);
  await guest.sees('Open a record');
  await guest.value('document.querySelector("textarea").value = "h8 i9 h9"');
  await guest.press('Open');
  await guest.sees('X played h9.');
  await guest.press('Zoom in');
  await guest.sees('Drag, scroll');

  await host.open(url);
  await host.press('Erase my data');
  await host.press('Yes, erase it');
  await host.sees('Your data has been erased.');
  expect(errors).toEqual([]);
});
