import { DeleteItemCommand, GetItemCommand, PutItemCommand, QueryCommand } from '@aws-sdk/client-dynamodb';
import { describe, expect, test } from 'vitest';
import { LAYOUTS, winningMoves } from '../support/games.ts';
import { newProcess, through } from '../support/in-process.ts';
import { useDynamoServer } from '../support/server.ts';

const server = useDynamoServer();

const send = (Command, input) =>
  server.dynamo.client.send(new Command({ TableName: server.dynamo.tableName, ...input }));
const itemAt = async ({ pk, sk }) => (await send(GetItemCommand, { Key: { pk, sk } })).Item;
const inRows = (count) => Array.from({ length: count }, (_, at) => [Math.floor(at / 20), at % 20]);

const partition = async (S) =>
  (await send(QueryCommand, { KeyConditionExpression: 'pk = :pk', ExpressionAttributeValues: { ':pk': { S } } })).Items;

/** By their keys, because the table can be one that other suites have filled. */
async function itemsOf({ id }) {
  const [head] = await partition(`game#${id}`);
  return [head, ...(await partition(`pages#${id}#${head.nonce?.S}`))];
}

/** A game in a process that remembers its head, with every request that can be made of it. */
async function warmGame(size, cells, wiring) {
  const logged = [];
  const api = newProcess(server.dynamo, { report: ({ error }) => logged.push(error?.message), ...wiring });
  const key = crypto.randomUUID();
  const options = { size, opponent: 'invite' };
  const game = await api.create(options, key);
  await game.join();
  await game.play(cells);
  const requests = [
    () => game.move(cells.length + 1, size - 1, size - 1),
    () => game.move(1, ...cells[0]),
    () => api.call('GET', game.path),
    () => api.call('GET', `${game.path}/moves`),
    () => game.join(),
    () => game.resign(1),
    () => game.rematch(1),
  ];
  return { game, api, logged, requests, createAgain: () => api.call('POST', '/v1/games', { key, body: options }) };
}

async function spoil(game, sortKey, changes) {
  const item = (await itemsOf(game)).find(({ sk }) => sk.S === sortKey);
  const Item = Object.fromEntries(Object.entries({ ...item, ...changes }).filter(([, value]) => value));
  await send(PutItemCommand, { Item });
  return itemAt(Item);
}

function expectCleanFailure({ status, body, text }) {
  expect([status, body.code]).toEqual([500, 'internal']);
  expect(text).not.toMatch(/damaged|format|head|page/);
}

describe.each(LAYOUTS)('in $layout', ({ size }) => {
  test.each([
    ['a newer format', { format: { N: '5' }, handicap: { N: '1' } }, 'has format 5, and this release reads up to 4'],
    ['no version', { version: undefined }, '"version"'],
    ['a move count that is text', { moveCount: { S: 'two' } }, '"moveCount"'],
    ['more moves counted than logged', { moveCount: { N: '4' } }, '"log"'],
    ['too few counters', { counters: { B: new Uint8Array(2) } }, '"counters"'],
    ['an impossible size', { size: { N: '1' } }, '"size"'],
    ['a win that is not on the board', { winner: { N: '1' }, endedBy: { S: 'line' } }, '"line"'],
    ['an unknown layout', { layout: { S: 'sharded' } }, '"layout"'],
  ])('a head with %s gets 500 and a log line, and stays as it is', async (_, changes, cause) => {
    const { game, logged, requests, createAgain } = await warmGame(size, inRows(2));
    // Whoever edits a head must raise its version, or a function that remembers it will write over the edit.
    const spoiled = await spoil(game, 'head', { version: { N: '99' }, ...changes });
    for (const request of [...requests, createAgain]) {
      expectCleanFailure(await request());
      expect(logged.at(-1)).toContain(cause);
    }
    expect(await itemAt(spoiled)).toEqual(spoiled);
  });

  test('an expired game is 404 to every request, while all its items remain', async () => {
    let now = Date.now();
    const { game, requests } = await warmGame(size, inRows(2), { now: () => now, keepSeconds: 60 });
    const items = await itemsOf(game);
    now += 60_000;
    for (const request of requests) expect((await request()).body.code).toBe('game_not_found');
    expect(await itemsOf(game)).toEqual(items);
  });
});

test.each([
  [33, 'band#0', { counters: { B: new Uint8Array(2) } }, 'band is damaged: its "counters"'],
  [33, 'tile#0#0', { members: { SS: ['1'] } }, 'tile is damaged: its "members"'],
  [20, 'counter#0', { counter: { S: 'many' } }, 'counter page is damaged: its "counter"'],
  [20, 'tile#0#0', { members: undefined }, 'tile is damaged: its "members"'],
])(
  'on size %i, a damaged %s stops the move that needs it, and stays as it is',
  async (size, sortKey, changes, cause) => {
    const { game, logged } = await warmGame(size, [...inRows(2), [18, 18], [18, 17]]);
    const spoiled = await spoil(game, sortKey, changes);
    expectCleanFailure(await game.move(5, 0, 5));
    expect(logged.at(-1)).toContain(cause);
    expect(await itemAt(spoiled)).toEqual(spoiled);
    expect((await game.read()).moveCount).toBe(4);
  },
);

test('a log page that is cut short or gone gets 500, never a shorter history', async () => {
  const { game: stored } = await warmGame(20, inRows(66));
  const logged = [];
  const api = newProcess(server.dynamo, { report: ({ error }) => logged.push(error?.message) });
  const game = through(api, stored);
  const { pk, sk } = await spoil(game, 'log#0000000', { log: { B: new Uint8Array(2) } });
  for (const cause of ['log page is damaged', '"log page" is missing']) {
    for (const request of [() => api.call('GET', `${game.path}/moves`), () => game.move(1, 0, 0)]) {
      expectCleanFailure(await request());
      expect(logged.at(-1)).toContain(cause);
    }
    await send(DeleteItemCommand, { Key: { pk, sk } });
  }
});

describe('one unreadable head', () => {
  const NEWER = { format: { N: '99' } };
  function logging() {
    const logged = [];
    const api = newProcess(server.dynamo, {
      report: (line) => line.error && logged.push([line.gameId, line.error.message]),
    });
    return { api, logged };
  }

  test("is left out of its user's lists, with a log line, and is back once it can be read", async () => {
    const { api, logged } = logging();
    const user = crypto.randomUUID();
    const ended = await api.create({}, undefined, user);
    const open = await api.create({}, undefined, user);
    const bad = await api.create({}, undefined, user);
    await ended.resign(1);
    await spoil(bad, 'head', NEWER);
    const ids = async (query) => (await api.list(user, query)).games.map(({ game }) => game.id);
    expect([await ids(''), await ids('?status=ended')]).toEqual([[open.id], [ended.id]]);
    expect(logged).toEqual(Array(2).fill([bad.id, expect.stringContaining('format 99')]));
    await spoil(bad, 'head', { format: { N: '2' } });
    expect(await ids('')).toContain(bad.id);
  });

  test.each([
    ['with', crypto.randomUUID()],
    ['without', undefined],
  ])('is passed by in its pool, by a search %s a user', async (_, user) => {
    const { api, logged } = logging();
    const body = { opponent: 'anyone', pool: crypto.randomUUID() };
    const key = crypto.randomUUID();
    const bad = await api.create(body, key);
    await spoil(bad, 'head', NEWER);
    const first = await api.create(body, crypto.randomUUID(), user);
    const second = await api.create(body, crypto.randomUUID());
    expect([second.id, second.created.status]).toEqual([first.id, 'pending']);
    expect(logged).toEqual([[bad.id, expect.stringContaining('format 99')]]);
    // Its own search has a seat there, and must not get a second one.
    expectCleanFailure(await api.call('POST', '/v1/games', { key, body }));
  });
});

test('a band that is gone is counted again from the log', async () => {
  const moves = winningMoves(40, 'row');
  const { game } = await warmGame(40, moves.slice(0, -1));
  const { pk, sk } = (await itemsOf(game)).find((item) => item.sk.S === 'band#0');
  await send(DeleteItemCommand, { Key: { pk, sk } });
  expect((await through(newProcess(server.dynamo), game).move(moves.length, ...moves.at(-1))).body.winner).toBe(1);
});
