import { GetItemCommand, PutItemCommand, paginateScan } from '@aws-sdk/client-dynamodb';
import { describe, expect, test } from 'vitest';
import { drawnMoves, LAYOUTS } from '../../support/games.ts';
import { intercepted, newProcess, through } from '../../support/in-process.ts';
import { useDynamoServer } from '../../support/server.ts';

const server = useDynamoServer({ keepDays: 90 });
const send = (Command, input) =>
  server.dynamo.client.send(new Command({ TableName: server.dynamo.tableName, ...input }));
const headOf = async ({ id }) =>
  (await send(GetItemCommand, { Key: { pk: { S: `game#${id}` }, sk: { S: 'head' } } })).Item;

async function itemsOf({ id }) {
  const { client, tableName: TableName } = server.dynamo;
  const items = [];
  for await (const { Items } of paginateScan({ client }, { TableName })) items.push(...Items);
  return items.filter(({ pk, sk }) => pk.S.includes(id) || sk.S.includes(id));
}

/** A process that records its calls, with the write units of each. */
function meteredProcess() {
  const calls = [];
  const dynamo = intercepted(server.dynamo, async (command, send) => {
    command.input.ReturnConsumedCapacity = 'TOTAL';
    const output = await send();
    calls.push(/^(Put|Update|Delete)/.test(command.constructor.name) ? output.ConsumedCapacity.CapacityUnits : 'read');
    return output;
  });
  return { api: newProcess(dynamo), takeCalls: () => calls.splice(0) };
}

test('the counter vector is stored: rows, columns, the diagonal and the anti-diagonal', async () => {
  const game = await server.api.create();
  await game.play([
    [1, 1],
    [0, 2],
    [0, 0],
    [1, 2],
  ]);
  const counters = new Int16Array(Uint8Array.from((await headOf(game)).counters.B).buffer);
  expect([...counters]).toEqual([0, 0, 0, 1, 1, -2, 2, 0]);
});

describe.each(LAYOUTS)('in $layout', ({ size }) => {
  test('a win is decided from the stored counters, not from the log', async () => {
    const game = await server.api.create({ size });
    const head = await headOf(game);
    const counters = Buffer.from(head.counters.B);
    counters.writeInt16LE(size - 1, counters.length - 2);
    await send(PutItemCommand, { Item: { ...head, version: { N: '2' }, counters: { B: counters } } });
    expect(await game.play([[0, size - 1]])).toMatchObject([{ winner: 1 }]);
  });

  test('no item holds a token, invite or key, and all expire together', async () => {
    const keys = [crypto.randomUUID(), crypto.randomUUID()];
    const game = await server.api.create({ size, opponent: 'invite' }, keys[0], keys[1]);
    await game.join(keys[1], keys[0]);
    await game.play(drawnMoves(size).slice(0, 65));
    const items = await itemsOf(game);
    for (const secret of [...keys, game.invite, game.tokens[1], game.tokens[2]])
      expect(JSON.stringify(items)).not.toContain(secret);
    expect(new Set(items.map(({ ttl }) => Number(ttl.N)))).toEqual(
      new Set([Math.ceil(Date.parse(game.created.expiresAt) / 1000)]),
    );
  });

  test('a marked cell is refused without a write, by a read of its surroundings and one of the head', async () => {
    const { api, takeCalls } = meteredProcess();
    const game = await api.create({ size });
    await game.play(drawnMoves(size).slice(0, 4));
    takeCalls();
    expect((await game.move(5, ...drawnMoves(size)[0])).body.code).toBe('cell_taken');
    expect(takeCalls()).toEqual(size === 3 ? ['read'] : ['read', 'read']);
  });

  test('a stranger costs one read', async () => {
    const game = await server.api.create({ size });
    await game.play([[0, 0]]);
    const { api, takeCalls } = meteredProcess();
    expect((await through(api, game).move(2, 1, 1, 'nobody')).status).toBe(401);
    expect(takeCalls()).toEqual(['read']);
  });
});

test('a move on a small board is a read and a write, and only the write once the head is remembered', async () => {
  const { api, takeCalls } = meteredProcess();
  const game = through(api, await server.api.create());
  await game.play([[0, 0]]);
  expect(takeCalls()).toEqual(['read', 1]);
  await game.play([[1, 1]], 2);
  expect(takeCalls()).toEqual([1]);
});

test.each([
  { size: 3, inARow: 3, moves: 9, units: 9 },
  { size: 20, inARow: 19, moves: 100, units: 100 },
  // The first move has no tile to write, the 65th also files a log page, and the 3rd, 13th and so on write a band.
  { size: 10_000, inARow: 10_000, moves: 65, units: 1 + 64 * 2 + 1 + 7 },
  { size: 10_000, inARow: 16, moves: 65, units: 1 + 64 * 2 + 1 },
])('$moves moves on size $size, $inARow in a row, cost $units write units', async ({ size, inARow, moves, units }) => {
  const { api, takeCalls } = meteredProcess();
  const game = await api.create({ size, inARow, exact: true, opponent: 'invite', turnSeconds: 604_800 });
  await game.join();
  takeCalls();
  await game.play(drawnMoves(Math.min(size, 20)).slice(0, moves));
  const writes = takeCalls().filter((call) => call !== 'read');
  expect(writes.reduce((a, b) => a + b)).toBe(units);
});

test('each of the 225 moves of a full 15×15 game is one write unit', async () => {
  const { api, takeCalls } = meteredProcess();
  const game = await api.create({ size: 15, inARow: 14, exact: true, opponent: 'invite', turnSeconds: 604_800 });
  await game.join();
  takeCalls();
  expect((await game.play(drawnMoves(15))).at(-1).status).toBe('draw');
  expect(takeCalls()).toEqual(Array(225).fill(1));
});

test('a move on 3×3 is one write unit with every option, a full label and two full names', async () => {
  const { api, takeCalls } = meteredProcess();
  const week = 604_800;
  const name = 'n'.repeat(32);
  const times = { turnSeconds: week, waitSeconds: week, clock: { seconds: week, increment: 3600 } };
  const options = { opponent: 'invite', exact: true, moves: [[0, 0]], label: 'l'.repeat(100), name, ...times };
  const game = await api.create(options, undefined, 'h'.repeat(128));
  await game.join(undefined, 'g'.repeat(128), name);
  takeCalls();
  await game.play(drawnMoves(3).slice(1), 2);
  // After the last, each user's pointer is added to their ended games and taken from their open ones.
  // The one read is of the outages, which the process then remembers.
  expect(takeCalls()).toEqual(['read', ...Array(8 + 2 * 2).fill(1)]);
});

test('a move in bands reads the log only in a process that has not seen it', async () => {
  const moves = drawnMoves(20).slice(0, 141);
  const warm = meteredProcess();
  const cold = meteredProcess();
  const game = await warm.api.create({ size: 200 });
  await game.play(moves.slice(0, -2));
  warm.takeCalls();
  await game.play(moves.slice(-2, -1), 140);
  await through(cold.api, game).play(moves.slice(-1), 141);
  expect([warm.takeCalls(), cold.takeCalls()]).toEqual([
    ['read', 1, 1],
    ['read', 'read', 'read', 1, 1],
  ]);
});

test.each([
  [1, { size: 19, inARow: 5, opponent: 'bot', turnSeconds: 5, exact: false, moves: [] }],
  [2, { size: 21 }],
  [2, { exact: true }],
  [2, { label: '' }],
  [2, { clock: { seconds: 1 } }],
  [2, { opponent: 'bot', level: 'casual' }],
  [2, { moves: [[0, 0]] }],
])('format %i is the lowest that holds a game with %j', async (format, options) => {
  expect((await headOf(await server.api.create(options))).format.N).toBe(`${format}`);
});
