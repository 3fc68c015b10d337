// The page's state, against a real server and with no browser. It is one tab, so no other file may import these modules.
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { newUser, ownedLeague } from '../support/leagues.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });

const stored = Object.create({
  getItem: (key) => stored[key] ?? null,
  setItem: (key, value) => Object.assign(stored, { [key]: value }),
  removeItem: (key) => delete stored[key],
});
const page = {};

beforeAll(async () => {
  const location = new URL(server.url);
  const setAddress = (_state, _title, address) => Object.assign(location, { href: new URL(address, location) });
  vi.stubGlobal('location', location);
  vi.stubGlobal('history', { pushState: setAddress, replaceState: setAddress });
  vi.stubGlobal('localStorage', stored);
  const names = ['address', 'games', 'notices', 'offers', 'outbox', 'playing', 'replay', 'storage', 'sync', 'visit'];
  for (const name of names) Object.assign(page, await import(`../../web/state/${name}.ts`));
  Object.assign(page, await import('../../web/words/game.ts'));
});
const goHome = () => page.go('#new');
afterAll(goHome);
beforeEach(() => {
  goHome();
  page.forgetAll();
});

const now = () => page.situation.value;
const settled = () => soon(() => page.pendingIn()).toEqual([]);
const words = () => [page.headline(now().game, now().mine), page.detail(now().game, now().mine, now().ahead).trim()];
const offers = () => [...page.answersFor(now()), ...page.offersFor(now(), page.replayAt(now().game, now().moves, {}))];
const labels = () => offers().map(({ label }) => label);

/** Shows the game as the server has it now. */
async function open(id = page.shownId()) {
  if (page.shownId() !== id) page.go(`#game=${id}`);
  await page.absorb((await server.api.call('GET', `/v1/games/${id}`)).body);
}

async function press(label) {
  offers()
    .find((offer) => offer.label === label)
    .act();
  await settled();
  if (page.shownId() !== 'me') await open();
}

async function start(options, leagueKey) {
  page.startGame(options, leagueKey);
  await settled();
  await open();
  return page.shownId();
}

/** The page joins this game of a friend's, as O. */
async function join(game) {
  await open(game.id);
  page.enqueue({ kind: 'join', id: game.id, invite: game.invite });
  await settled();
  return game;
}
const invited = async (options, friend = newUser()) =>
  join(await server.api.create({ opponent: 'invite', name: friend.name, ...options }, undefined, friend.key));

test('with both sides, clicks that come before any answer all count, each with its own mark, up to a win', async () => {
  await start({});
  for (const at of [0, 3, 3, 1, 4, 2, 8]) page.play({ row: Math.floor(at / 3), col: at % 3 });
  await settled();
  await open();
  expect(now().game.board).toEqual(['XXX', 'OO.', '...']);
});

test('the moves that were queued behind a refused one are dropped', async () => {
  const id = await start({});
  await server.api.gameOf({ game: { id }, seats: page.recall(id, 'seats') }).move(1, 2, 2);
  for (const col of [0, 1]) page.play({ row: 0, col });
  await settled();
  await open();
  expect(now().game.board).toEqual(['...', '...', '..X']);
});

test('a game that was lost meanwhile stays in the list, and one in which a player never moved is a no-show', async () => {
  const game = await invited({ turnSeconds: 600 });
  await game.move(1, 0, 0);
  goHome();
  page.keep(game.id, 'unseen', undefined);
  server.clock.now += 600_000;
  await page.syncGames('open');
  expect(page.gameLists.value).toMatchObject({ open: [], missed: [{ id: game.id }], finished: [] });
  await open(game.id);
  expect(words()).toEqual(['A no-show', 'You ran out of time. That side had made no move.']);
});

test("a game whose clock is running comes first in the list, also on the opponent's turn", async () => {
  const timed = await invited({ turnSeconds: 600 });
  server.clock.now++;
  goHome();
  const own = await start({});
  expect(page.gameLists.value.open.map(({ id }) => id)).toEqual([timed.id, own]);
});

test("storage has no name or label of a finished game, so it can't outlast an erasure", async () => {
  const friend = newUser('Secret');
  const game = await invited({ label: 'Secret too' }, friend);
  await game.resign(1);
  await open();
  expect([words()[1], JSON.stringify(stored).includes('Secret')]).toEqual(['Secret resigned.', false]);
  await server.api.erase(friend.key);
  await page.syncGames('ended');
  expect(JSON.stringify(page.gameLists.value)).not.toContain('Secret');
});

test('a finished game that only storage had gets its names from the server', async () => {
  const game = await server.api.create({ opponent: 'invite', name: 'Friend' }, undefined, newUser().key);
  const { seats } = (await game.join(undefined, page.userKey())).body;
  page.keep(game.id, 'seats', seats);
  page.keep(game.id, 'summary', (await game.resign(1)).body);
  const names = () => page.gameLists.value.finished.map(({ users }) => users[0].name);
  await page.syncGames('open');
  expect(names()).toEqual([null]);
  await page.syncGames('ended');
  expect(names()).toEqual(['Friend']);
});

test('a take-back is no resignation, and names its SGF in words', async () => {
  const first = await start({ opponent: 'bot' });
  page.play({ row: 0, col: 0 });
  await settled();
  await press('Take back');
  expect(now().game.label).toMatch(/^After a take-back in the game of \d{4}-/);
  await open(first);
  expect([now().game.endedBy, words()[0], page.gameLists.value.finished]).toEqual(['resignation', 'Taken back', []]);
});

test('both players are told that an offer of a draw stands until the next move', async () => {
  const game = await invited();
  await game.draw(1, 0);
  await open();
  expect(words()[1]).toBe('Your friend offers a draw. The offer stands until the next move.');
  await game.move(1, 0, 0);
  await open();
  await press('Offer a draw');
  expect(words()[1]).toMatch(/still your turn.* The offer stands until the next move/);
});

test("a rematch without the league's key is offered as unrated, and said to be so", async () => {
  const league = await ownedLeague(server.api);
  const game = await join(await league.invite(newUser()));
  await game.resign(1);
  await open();
  await press("Rematch, unrated without the league's link");
  expect(words()[1]).toContain("It won't be rated.");
  page.keep(league.id, 'league', { key: league.key, name: 'Club' });
  await (await join(await league.invite(newUser()))).resign(1);
  await open();
  await press('Rematch');
  expect([now().game.league, words()[1]]).toEqual([league.id, '3×3, 3 in a row.']);
  await press('New game');
  expect(location.hash).toBe(`#league=${league.id}`);
});

test('strangers whose rematch is called off may search again, and nobody is named for it', async () => {
  const options = { opponent: 'anyone', pool: crypto.randomUUID() };
  const stranger = await server.api.create(options, crypto.randomUUID());
  await start(options);
  await stranger.resign(1);
  await open();
  await press('Rematch');
  await server.api.gameOf((await server.api.list(page.userKey())).games[0]).cancel(1);
  await open();
  expect([words()[1], labels()[0]]).toEqual(['The rematch was called off before it began.', 'Search again']);
});

test('a banned or shut-out player is told why, and what to do', async () => {
  const league = await ownedLeague(server.api);
  const { user } = await server.api.list(page.userKey());
  const refusal = async () => {
    page.startGame({ opponent: 'invite' }, league.key);
    await settled();
    return page.notice.value.text;
  };
  await league.owner.set({ closed: true });
  expect(await refusal()).toMatch(new RegExp(`closed.* your id: ${user.id}$`));
  await league.owner.member(user, { banned: true });
  expect(await refusal()).toBe("The game wasn't started. The league's owner has banned you.");
});

test('the time that a turn gets back is added up, and shown until the next move', async () => {
  const game = await invited({ turnSeconds: 600 });
  for (const seconds of [60, 5]) {
    const { deadline, version } = now().game;
    await page.absorb({
      ...now().game,
      version: version + 1,
      deadline: new Date(Date.parse(deadline) + seconds * 1000).toISOString(),
    });
  }
  expect(words()[1]).toBe('The server was unavailable, so this turn got 1:05 back.');
  await game.move(1, 0, 0);
  await page.absorb({ ...(await game.read()), version: 9 });
  expect(words()[1]).toBe('X played a3.');
});

test('a watcher can tell two players of one name apart', async () => {
  const game = await server.api.create({ opponent: 'invite', name: 'Sam' }, undefined, newUser().key);
  await game.join(undefined, newUser().key, 'Sam');
  await open(game.id);
  expect(words()[0]).toBe("X: Sam's turn");
});
