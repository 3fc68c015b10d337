import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { apiAt } from '../support/api.ts';
import { newLeague, newUser } from '../support/leagues.ts';
import { eventually, OFFLINE, PHONE, serve, useBrowser } from './browser.ts';

const person = useBrowser();

const keyIn = (link) => new URLSearchParams(new URL(link).hash).get('key');
const textsOf = (tab, selector) => eventually(() => tab.page.locator(selector).allTextContents());

async function save(tab, label, text, button) {
  await tab.field(label).filter({ visible: true }).fill(text);
  await tab.press(button);
}

test('an owner names, closes, admits, renames, voids and bans, and a player is told why they are refused', async () => {
  const url = await serve();
  const owner = await person();
  const player = await person({ ...PHONE, expected: [/403/] });
  await owner.page.goto(url);
  await owner.press('Start a league');
  await save(owner, 'Its name, for everyone', 'Lunch', 'Save');
  await owner.headline('Lunch');
  const link = await owner.link();
  const league = newLeague(apiAt(url), keyIn(link));
  const [sam, namesake] = [newUser('Sam'), newUser('Sam')];
  await league.play(sam, namesake);
  for (let count = 0; count < 20; count++) await (await league.invite(sam)).cancel(1);
  await league.start(sam, namesake, { label: 'Round 2' });
  const formsTop = () => owner.page.getByText('Play anyone').evaluate((it) => it.getBoundingClientRect().top + scrollY);
  const whileOpen = await formsTop();
  await owner.press('Close the league');
  await owner.sees('This league is closed');
  expect(await formsTop()).toBe(whileOpen);
  await textsOf(owner, '.results span').toEqual([`Sam (${sam.id.slice(0, 4)}) beat Sam (${namesake.id.slice(0, 4)})`]);

  await player.page.goto(link);
  await player.headline('Lunch');
  await player.sees('To be let in');
  await player.fill({ 'Your name': 'Rude' });
  await player.press('Play a friend');
  await player.sees('The league is closed');
  await save(owner, "A player's id", await player.notice(), 'Let them in');
  await owner.sees('They are a member now.');
  await player.page.reload();
  await player.follow(/against.*Round 2/);
  await player.sees('You are watching.');
  await player.sees('League: Lunch · Round 2');
  await player.press('New game');
  await player.press('Play a friend');
  await player.sees('League: Lunch');
  await player.follow('Tic-tac-toe');
  await eventually(player.games).toEqual([expect.stringContaining('League: Lunch')]);

  await owner.press('Void');
  await owner.press('Keep it');
  expect((await league.read()).voided).toBe(0);
  await owner.press('Void');
  await owner.press('Yes, void it');
  await owner.sees('Nobody has played a rated game yet.');
  await owner.page.getByText('Members', { exact: true }).click();
  await owner.page.getByText('No name').click();
  await save(owner, 'Their name here. Leave it empty to let them choose', 'Polite', 'Rename');
  await owner.sees('Polite');
  await owner.press('Ban');
  await owner.press('Yes, ban');
  await owner.sees('They are banned.');
  await player.page.goto(link);
  await player.press('Play anyone');
  await player.sees("The league's owner has banned you.");
  await owner.press('Lift the ban');
  await owner.sees('The ban is lifted.');
  await owner.press('Reopen the league');
  await player.press('Play anyone');
  await player.headline('Looking for an opponent');
});

test("a guest with no league's link sees the league's name, their change of rating and their own results", async () => {
  const url = await serve();
  const league = newLeague(apiAt(url));
  const host = newUser('Host');
  await league.as(host).claim({ name: 'Lunch' });
  await league.play(host, newUser('Other'));
  const game = await league.invite(host);
  const me = await person();
  await me.page.goto(`${url}/#game=${game.id}&invite=${game.invite}`);
  await me.sees('League: Lunch');
  await me.fill({ 'Your name': 'Guest' });
  await me.press('Join the game');
  await me.headline("Host's turn");
  await game.move(1, 0, 0);
  await me.play(2, 2);
  await game.resign(1);
  await me.sees('Your rating went from 1500');
  await me.follow('Lunch');
  await textsOf(me, '.results span').toEqual(['Guest beat Host']);
});

test("a member's link whose first request fails still makes a member after a reload", async () => {
  const url = await serve();
  const league = newLeague(apiAt(url));
  const me = await person({ expected: OFFLINE });
  await me.page.route('**/v1/results*', (route) => route.abort());
  await me.page.goto(`${url}/#league=${league.id}&key=${league.key}`);
  await me.sees('The server is unavailable');
  await me.page.unrouteAll();
  await me.page.reload();
  await eventually(me.link).toContain(league.key);
});

test("a private server's key comes by a link and stays, and goes to another device with the leagues", async () => {
  const secret = 'a+b/c=&d';
  const url = await serve({ createKeyHash: createHash('sha256').update(secret).digest('hex') });
  const me = await person({ expected: [/401.*\/v1\/hint$/] });
  await me.page.goto(`${url}/#create=${encodeURIComponent(secret)}).`);
  await me.sees('This browser can now start games');
  expect(me.page.url()).toBe(`${url}/#new`);
  await me.page.goto(`${url}/#create=wrong`);
  await me.sees('is wrong');
  await me.page.reload();
  await me.press('Start a league');
  await me.sees('You own this league');
  await me.follow('Tic-tac-toe');
  await me.page.getByText('Play on another device').click();

  const phone = await person(PHONE);
  await phone.page.goto(`${url}/#key=cut`);
  await phone.page.getByRole('textbox').fill(encodeURIComponent(await me.link()));
  await phone.press('Open');
  await phone.press('Yes, it is my link');
  await phone.follow('League 1');
  await phone.sees('You own this league');
  await phone.start(url, 'Play the bot');
  await phone.press('Hint');
  await phone.sees(/^Try /);
});
