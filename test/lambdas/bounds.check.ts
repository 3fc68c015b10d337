// No request that can be repeated reads more than 300 units, and work that is done once is not multiplied by its callers.
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { bytesOf } from '../../bench/meter.ts';
import { routes } from '../../core/contract/routes.ts';
import { picturesFunction } from '../../lambdas/pictures/function.ts';
import { toAttributes } from '../../lambdas/store/dynamodb.ts';
import { createStore } from '../../lambdas/store/store.ts';
import { inMemory, onSqlite } from '../../local/sqlite/table.ts';
import { drawnMoves } from '../support/games.ts';
import { newProcess, through } from '../support/in-process.ts';
import { newLeague, newUser } from '../support/leagues.ts';
import { payloadFor } from '../support/payload.ts';

const DAY = 86_400_000;
const sqlite = onSqlite(inMemory());
let now = Date.now();
let used;

/** By DynamoDB's rules, and with a delay like the network's if `ms` is given. */
function metered(ms) {
  const units = (items, size) =>
    Math.max(1, Math.ceil(items.reduce((sum, item) => sum + (item ? bytesOf(toAttributes(item)) : 0), 0) / size));
  const count =
    (kind, name, unitsOf) =>
    async (...call) => {
      if (ms) await sleep(ms);
      const before = kind === 'write' && (await sqlite.get(call[0]));
      const result = await sqlite[name](...call);
      used[kind] += unitsOf(result, call[0], before);
      return result;
    };
  const written = (_, item, before) => Math.max(units([item], 1024), units([before], 1024));
  return {
    get: count('read', 'get', (item) => units([item], 4096)),
    getEach: count('read', 'getEach', (items) => items.reduce((sum, item) => sum + units([item], 4096), 0)),
    getRange: count('read', 'getRange', (items) => units(items, 4096)),
    ...Object.fromEntries(['put', 'delete', 'addMember'].map((name) => [name, count('write', name, written)])),
  };
}

const wiring = (table, keepSeconds) => ({
  openStore: createStore(() => table),
  now: () => now,
  keepSeconds,
  report() {},
});
const plain = newProcess({}, wiring(sqlite));
/** It remembers nothing, which costs the most. */
const cold = (ms) => newProcess({}, wiring(metered(ms)));

async function measure(action) {
  used = { read: 0, write: 0 };
  await action();
  return used;
}

const many = async (count, action) => {
  for (let done = 0; done < count; done += 50) await Promise.all(Array.from({ length: 50 }, action));
};
const longName = () => newUser('棋'.repeat(32));

const league = newLeague(plain);
const expired = newLeague(newProcess({}, wiring(sqlite, 60)));
const [busy, last] = [newUser(), newUser()];
let games;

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
  await league.results();
});

const get = (target) =>
  picturesFunction(wiring(metered()))(payloadFor({ method: 'GET', target, headers: {}, body: Buffer.from('') }));
const inGame = (name, act) => [(api) => act(through(api, games[name]))];
const key = crypto.randomUUID();

const REQUESTS = {
  createGame: [{}, { opponent: 'anyone' }].map(
    (options) => (api) => api.create(options, crypto.randomUUID(), newUser().key, league.key),
  ),
  rematch: inGame('ended', (game) => game.rematch(1, {}, league.key)),
  playMove: inGame('large', (game) => game.move(1501, 9999, 9998)),
  getGame: inGame('large', (game) => game.read()),
  listMoves: inGame('large', (game) => game.history()),
  getPicture: [() => get(`${games.large.path}/board.png?upToMove=1024`)],
  getRecord: [() => get(`${games.middling.path}/record.sgf`)],
  joinGame: [(api) => api.call('POST', `${games.large.path}/join`, { key, body: { invite: 'wrong' } })],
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
};

test.each(Object.keys(routes).filter((name) => ['games', 'pictures'].includes(routes[name].servedBy)))(
  '%s reads at most 300 units',
  async (name) => {
    for (const request of REQUESTS[name]) {
      const { read } = await measure(() => request(cold()));
      expect(read).toSatisfy((units) => units > 0 && units <= 300);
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
