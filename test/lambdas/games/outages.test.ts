// What a game gets back of the outages in its table. test/local/outages.check.ts has a server that finds its own.
import { beforeEach, expect, test } from 'vitest';
import { outageItem } from '../../../lambdas/store/outages.ts';
import { createStore } from '../../../lambdas/store/store.ts';
import { newProcess } from '../../support/in-process.ts';
import { newLeague, newUser } from '../../support/leagues.ts';
import { mapTable } from '../../support/map-table.ts';

const START = Date.UTC(2030, 0, 1);
let seconds;
let table;
let api;
let queries;
beforeEach(() => {
  seconds = 0;
  queries = 0;
  table = mapTable();
  const getRange = (pk, ...range) => {
    if (pk === 'outages') queries++;
    return table.getRange(pk, ...range);
  };
  api = newProcess({}, { openStore: createStore(() => ({ ...table, getRange })), now: () => at(seconds) });
});

const at = (second) => START + second * 1000;
const iso = (second) => new Date(at(second)).toISOString();
const outage = (from, to) => table.put(outageItem({ from: at(from), to: to && at(to) }));

test('each of 100 outages is given back once, in one new version, and one before the turn is not', async () => {
  await outage(-50, -10);
  const game = await api.create({ clock: { seconds: 600 } });
  for (let count = 0; count < 100; count++) await outage(10 + 3 * count, 12 + 3 * count);
  seconds = 400;
  const expected = { version: 2, deadline: iso(800), turnStartedAt: iso(200), remainingMs: [600_000, 600_000] };
  expect([await game.read(), await game.read()]).toMatchObject([expected, expected]);
  await game.play([[0, 0]]);
  expect((await game.read()).remainingMs).toEqual([400_000, 600_000]);
});

test('a turn that began within an outage gets the rest of it', async () => {
  const game = await api.create({ turnSeconds: 60 });
  await outage(-3, 20);
  seconds = 20;
  expect((await game.read()).deadline).toBe(iso(80));
});

test("a user's list shows the later deadlines, for one read of the outages", async () => {
  const user = newUser();
  for (const turnSeconds of [30, 300]) await api.create({ turnSeconds }, undefined, user.key);
  await outage(10, 110);
  seconds = 110;
  const deadlines = async () => (await api.list(user.key)).games.map(({ game }) => game.deadline).sort();
  expect(await deadlines()).toEqual([iso(130), iso(400)]);
  seconds += 10;
  queries = 0;
  expect([await deadlines(), queries]).toEqual([[iso(130), iso(400)], 1]);
});

test('a wait is not extended, and a game with no limit never reads the outages', async () => {
  const [waiting, plain] = [await api.create({ opponent: 'invite', waitSeconds: 60 }), await api.create()];
  await outage(10, 100);
  seconds = 100;
  await plain.play([[0, 0]]);
  expect([(await waiting.read()).endedBy, (await plain.read()).version, queries]).toEqual(['cancelled', 2, 0]);
});

test.each([
  ['fell inside the outage', [50, 100], 110, 'outage', null],
  ['came after the outage', [10, 20], 70, null, 1338],
  ['had passed before the outage', [61, 100], 60, null, 1338],
])('a loss on time whose deadline %s', async (_, during, lostAt, unrated, after) => {
  const league = newLeague(api);
  const game = await league.start(newUser(), newUser(), { turnSeconds: 60 });
  await outage(...during);
  seconds = 200;
  expect(await game.read()).toMatchObject({ winner: 2, endedBy: 'timeout' });
  expect(await league.results()).toMatchObject([{ endedAt: iso(lostAt), unrated, users: [{ after }, {}] }]);
});

test('a player who comes back and moves is rated from then on, and the game is in its old format again', async () => {
  const league = newLeague(api);
  const game = await league.start(newUser(), newUser(), { turnSeconds: 60 });
  const format = async () => (await table.get({ pk: `game#${game.id}`, sk: 'head' })).format;
  await outage(50, 100);
  seconds = 105;
  await game.read();
  expect(await format()).toBe(4);
  await game.play([[2, 2]], 3);
  expect(await format()).toBe(3);
  seconds = 200;
  await game.read();
  expect(await league.results()).toMatchObject([{ winner: 1, unrated: null }]);
});
