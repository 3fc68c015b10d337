// No request that can be repeated reads more than 300 units, and work that is done once is not multiplied by its callers.
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { WORST_REQUESTS } from '../../bench/ceiling.ts';
import { meteredTable } from '../../bench/meter.ts';
import { routes } from '../../core/contract/routes.ts';
import { picturesFunction } from '../../lambdas/pictures/function.ts';
import { createStore } from '../../lambdas/store/store.ts';
import { inMemory, onSqlite } from '../../local/sqlite/table.ts';
import { drawnMoves } from '../support/games.ts';
import { newProcess, through } from '../support/in-process.ts';
import { everyPage, inAllOf, newLeague, newUser, ownedLeague } from '../support/leagues.ts';
import { payloadFor } from '../support/payload.ts';

const operator = newUser();
const DAY = 86_400_000;
const sqlite = onSqlite(inMemory());
let now = Date.now();
const used = {};

const metered = (ms) => meteredTable(sqlite, used, ms);

const wiring = (table, keepSeconds) => ({
  openStore: createStore(() => table),
  now: () => now,
  keepSeconds,
  operator: operator.id,
  report() {},
});
const plain = newProcess({}, wiring(sqlite));
/** It remembers nothing, which costs the most. */
const cold = (ms) => newProcess({}, wiring(metered(ms)));

async function measure(action) {
  Object.assign(used, { calls: 0, read: 0, write: 0 });
  await action();
  return { ...used };
}

const many = async (count, action) => {
  for (let done = 0; done < count; done += 50) await Promise.all(Array.from({ length: 50 }, action));
};
const longName = () => newUser('棋'.repeat(32));

const league = newLeague(plain);
const expired = newLeague(newProcess({}, wiring(sqlite, 60)));
const [busy, last, regular] = [newUser(), newUser(), newUser()];
let games;
/** Four leagues that are closed, and that `busy` has no result in. */
let closed;

beforeAll(async () => {
  await many(2000, () => expired.play(newUser(), newUser()));
  await expired.results();
  now += DAY;
  // The draws leave most users level, and `last` just below all 900 winners.
  await many(900, () => league.play(longName(), longName()));
  await many(4100, () => league.play(longName(), longName(), 0));
  await league.play(last, newUser(), 0);
  await league.results();
  await (await plain.create({}, undefined, busy.key)).resign(1);
  now += 1;
  await many(2000, () => plain.create({ size: 32, turnSeconds: 600 }, undefined, busy.key));
  games = {
    large: await plain.create({ size: 10_000 }),
    middling: await plain.create({ size: 52 }),
    ended: await league.play(last, busy, 0),
  };
  await games.large.play(drawnMoves(40).slice(0, 1500));
  await games.middling.play(drawnMoves(52).slice(0, 2700));
  // An owner's work makes a league dearer to read.
  const own = league.as(operator);
  for (const { id } of await own.members('?limit=100')) await own.member({ id }, { name: '棋'.repeat(32) });
  await own.void(2000);
  await many(150, () => league.start(longName(), longName(), { size: 32, turnSeconds: 600 }));
  await many(150, () => league.play(regular, longName(), 0));
  await league.results();
  closed = inAllOf(plain, ...(await Promise.all([1, 2, 3, 4].map(closedLeague))));
  games.closed = await closed.invite(operator);
});

async function closedLeague() {
  const own = await ownedLeague(plain);
  await own.owner.set({ closed: true });
  return own;
}

const get = (target) =>
  picturesFunction(wiring(metered()))(payloadFor({ method: 'GET', target, headers: {}, body: Buffer.from('') }));
const inGame = (name, act) => [(api) => act(through(api, games[name]))];
const key = crypto.randomUUID();
const asOperator =
  (act, { key } = league) =>
  (api) =>
    act(newLeague(api, key).as(operator));

const REQUESTS = {
  createGame: [{}, { opponent: 'anyone' }].flatMap((body) => [
    (api) => api.create(body, crypto.randomUUID(), newUser().key, league.key),
    (api) => api.call('POST', '/v1/games', { body, key, user: busy.key, league: closed.key }),
  ]),
  rematch: inGame('ended', (game) => game.rematch(1, {}, league.key)),
  playMove: inGame('large', (game) => game.move(1501, 9999, 9998)),
  getGame: inGame('large', (game) => game.read()),
  listMoves: inGame('large', (game) => game.history()),
  getPicture: [() => get(`${games.large.path}/board.png?upToMove=1024`)],
  getRecord: [() => get(`${games.middling.path}/record.sgf`)],
  joinGame: [
    (api) => api.call('POST', `${games.large.path}/join`, { key, body: { invite: 'wrong' } }),
    ...inGame('closed', (game) => game.join(key, busy.key)),
  ],
  accept: inGame('large', (game) => game.accept(1)),
  cancel: inGame('large', (game) => game.cancel(1)),
  agreeDraw: inGame('middling', (game) => game.draw(1, 2700)),
  resign: inGame('middling', (game) => game.resign(1)),
  listGames: ['open', 'ended'].flatMap((status) =>
    [1, 100].map((limit) => (api) => api.list(busy.key, `?status=${status}&limit=${limit}`)),
  ),
  listResults: [league, expired].map(
    ({ key }) =>
      (api) =>
        api.results(key, '?limit=100'),
  ),
  listStandings: [league, expired].map(
    ({ id }) =>
      (api) =>
        api.standings(id, '?limit=100', last.key),
  ),
  eraseUser: [(api) => api.erase(newUser().key)],
  listUserGames: [(api) => api.call('GET', `/v1/users/${busy.id}/games?status=ended`, { user: operator.key })],
  eraseAnyUser: [(api) => api.call('DELETE', `/v1/users/${newUser().id}`, { user: operator.key })],
  getLeague: [asOperator((own) => own.call('GET', ''))],
  updateLeague: [asOperator((own) => own.set({ owner: last.id }))],
  updateMember: [asOperator((own) => own.member(newUser(), { banned: true }))],
  voidResult: [asOperator((own) => own.void(2001))],
  listMembers: [league, expired].map((each) => asOperator((own) => own.members('?limit=100'), each)),
  listLeagueGames: [asOperator((own) => own.games('?limit=100'))],
  listHistory: [
    ...['', '&after=4000', `&user=${regular.id}`].map((query) =>
      asOperator((own) => own.history(`?limit=100${query}`)),
    ),
    asOperator((own) => own.history('?limit=100'), expired),
  ],
};

test.each(Object.keys(routes).filter((name) => ['games', 'pictures'].includes(routes[name].servedBy)))(
  '%s reads at most 300 units, and no more than the worst month takes it to',
  async (name) => {
    for (const request of REQUESTS[name]) {
      const { read } = await measure(() => request(cold()));
      expect(read).toBeGreaterThan(0);
      expect(read).toBeLessThanOrEqual(Math.min(WORST_REQUESTS[name].read ?? 300, 300));
    }
  },
);

test('the bounds lose nothing: a rank is exact, and pages lead to the game under 2,000 others', async () => {
  expect((await league.me(last)).rank).toBe(901);
  const found = [];
  for (let after = ''; after !== null; ) {
    const { games, next } = await plain.list(busy.key, `?status=ended${after}`);
    found.push(...games);
    after = next && `&after=${next}`;
  }
  expect(found).toHaveLength(2);
});

test('pages that are cut short for their cost leave no result out', async () => {
  const pages = await everyPage((after) =>
    league.as(regular).call('GET', `/results?user=${regular.id}&limit=100${after}`),
  );
  expect(pages[0].results.length).toBeLessThan(100);
  expect(new Set(pages.flatMap(({ results }) => results.map(({ number }) => number))).size).toBe(150);
});

test('pages lead past 2,000 results that have expired', async () => {
  const game = await newLeague(plain, expired.key).play(newUser(), newUser());
  const found = [];
  for (let after = 0; after !== null; ) {
    const { results, next } = await plain.results(expired.key, `?after=${after}`);
    found.push(...results);
    after = next;
  }
  expect(found).toMatchObject([{ number: 2001, game: game.id }]);
});

test('a create that the bot wins at once leaves nothing for readers, however often it is repeated', async () => {
  const own = newLeague(plain);
  const options = {
    opponent: 'bot',
    player: 2,
    moves: [
      [0, 0],
      [1, 1],
      [0, 1],
      [2, 2],
    ],
  };
  for (let count = 0; count < 500; count++) await plain.create(options, key, undefined, own.key);
  expect(await own.results()).toHaveLength(1);
  expect((await measure(() => cold().results(own.key))).read).toBeLessThan(10);
});

test.each([1, 20, 100])(
  'ten readers of %i uncounted games, in five processes, write at most twice what one does',
  async (count) => {
    async function readBy(readers) {
      const own = newLeague(plain);
      const begun = await Promise.all(Array.from({ length: count }, () => own.start(newUser(), newUser())));
      await Promise.all(begun.map((game) => game.resign(1)));
      const apis = Array.from({ length: 5 }, () => cold(3));
      const read = async (_, at) => {
        await sleep(at % 2 ? 0 : 5 * at);
        expect((await apis[at % 5].results(own.key)).results).toHaveLength(count);
      };
      return (await measure(() => Promise.all(Array.from({ length: readers }, read)))).write;
    }
    const [one, ten] = [await readBy(1), await readBy(10)];
    console.log(`Write units for ${count} games: ${one} with one reader, and ${ten} with ten.`);
    expect(ten).toBeLessThanOrEqual(2 * one);
  },
);
