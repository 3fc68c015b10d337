import { beforeAll, describe, expect, test } from 'vitest';
import { ANSWER_REVISION } from '../../../lambdas/kernel/view.ts';
import { drawnMoves, LAYOUTS } from '../../support/games.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

describe.each(LAYOUTS)('in $layout', ({ size }) => {
  test('the ETag gives 304 until the game changes', async () => {
    const game = await server.api.create({ size });
    const read = (tag) => server.api.call('GET', game.path, { headers: { 'if-none-match': tag } });
    const etag = (await read('"other"')).headers.get('etag');
    for (const tag of [etag, `W/${etag}`, `"other", ${etag}`, etag.replaceAll('"', ''), '*']) {
      const { status, text, headers } = await read(tag);
      expect([status, text, headers.get('etag')]).toEqual([304, '', etag]);
    }
    await game.play([[2, 1]]);
    expect(await read(etag)).toMatchObject({
      status: 200,
      body: { version: 2, turn: 2, lastMove: { number: 1, row: 2, col: 1, player: 1 } },
    });
  });

  test("the ETag of 1.0 and 1.1, which was the event's id without the game's, never gives 304", async () => {
    const game = await server.api.create({ size });
    const [nonce, version] = (await server.api.call('GET', game.path)).headers.get('etag').slice(1, -1).split('.');
    const headers = { 'if-none-match': `"${nonce}.${version}"` };
    expect((await server.api.call('GET', game.path, { headers })).status).toBe(200);
  });

  test('a new game has an empty history', async () => {
    expect(await (await server.api.create({ size })).history()).toEqual({ moves: [], next: null });
  });
});

describe.each([
  { size: 16, count: 130 },
  { size: 20, count: 128 },
  { size: 20, count: 130 },
])('the history of $count moves on size $size', ({ size, count }) => {
  const cells = drawnMoves(size).slice(0, count);
  const moves = cells.map(([row, col], index) => ({ number: index + 1, row, col, player: 1 + (index % 2) }));
  let game;
  beforeAll(async () => {
    game = await server.api.create({ size });
    await game.play(cells);
  });

  test('is right for every window round a page boundary', async () => {
    for (const after of [0, 1, 63, 64, 65, 127, 128, 129, 130, 1e9]) {
      for (const limit of [1, 2, 64, 65, 1000]) {
        const next = moves[after + limit] ? after + limit : null;
        expect(await game.history(`?after=${after}&limit=${limit}`)).toEqual({
          moves: moves.slice(after, after + limit),
          next,
        });
      }
    }
  });

  test('is whole by default', async () => expect(await game.history()).toEqual({ moves, next: null }));
});

test.each([
  ['limit=0', 'limit'],
  ['limit=1001', 'limit'],
  ['after=-1', 'after'],
  ['after=', 'after'],
  ['after=1&after=2', 'after'],
  ['afer=1', 'afer'],
  ['__proto__=1', '__proto__'],
])('the query %s is refused by name, before the game is looked for', async (query, name) => {
  const { status, body } = await server.api.call('GET', `/v1/games/unknown/moves?${query}`);
  expect([status, body.detail]).toEqual([400, expect.stringContaining(`"${name}"`)]);
});

test('a field is not added to a game without a new revision in its ETag', async () => {
  const fieldsByRevision = { 3: 31, 4: 31, 5: 32 };
  expect(Object.keys((await server.api.create()).created)).toHaveLength(fieldsByRevision[ANSWER_REVISION]);
});
