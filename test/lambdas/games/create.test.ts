import { describe, expect, test } from 'vitest';
import { LAYOUTS, winningMoves } from '../../support/games.ts';
import { newProcess } from '../../support/in-process.ts';
import { useDynamoServer } from '../../support/server.ts';

const server = useDynamoServer({ keepDays: 90 });
const create = (body, key) => server.api.call('POST', '/v1/games', { body, key });
const DAY = 86_400_000;

test('no body makes a classic game with both seats', async () => {
  const { status, headers, body } = await create();
  expect([status, headers.get('location')]).toEqual([201, `/v1/games/${body.game.id}`]);
  expect(body).toEqual({
    game: {
      id: expect.stringMatching(/^[\w-]{22}$/),
      size: 3,
      inARow: 3,
      exact: false,
      opening: 0,
      opponent: 'local',
      bot: null,
      label: null,
      league: null,
      leagues: [],
      erased: false,
      users: [],
      status: 'pending',
      awaited: 0,
      drawOffer: 0,
      winner: 0,
      endedBy: null,
      line: null,
      turn: 1,
      moveCount: 0,
      version: 1,
      lastMove: null,
      board: ['...', '...', '...'],
      counters: { rows: [0, 0, 0], cols: [0, 0, 0], diagonal: 0, antiDiagonal: 0 },
      turnSeconds: null,
      clock: null,
      remainingMs: null,
      turnStartedAt: null,
      deadline: null,
      rematch: null,
      createdAt: new Date(server.clock.now).toISOString(),
      expiresAt: new Date(server.clock.now + 90 * DAY).toISOString(),
    },
    seats: [
      { player: 1, token: expect.any(String) },
      { player: 2, token: expect.any(String) },
    ],
  });
  expect(body.seats[0].token).not.toBe(body.seats[1].token);
});

test('the board is drawn up to size 32', async () => {
  expect((await create({ size: 32 })).body.game.board).toHaveLength(32);
  expect((await create({ size: 33 })).body.game).toMatchObject({ board: null, counters: null });
});

test.each([
  [{ size: 1 }, 'size'],
  [{ size: 10_001 }, 'size'],
  [{ inARow: 2 }, 'inARow'],
  [{ size: 5, inARow: 6 }, 'inARow'],
  [{ size: 33, inARow: 17 }, 'inARow'],
  [{ exact: 'true' }, 'exact'],
  [{ size: 33, moves: [[0, 0]] }, 'moves'],
  [{ player: 1 }, 'player'],
  [{ opponent: 'invite', level: 'easy' }, 'level'],
  [{ opponent: 'bot', size: 33 }, 'size'],
  [{ opponent: 'Bot' }, 'opponent'],
  [{ waitSeconds: 5 }, 'waitSeconds'],
  [{ opponent: 'invite', waitSeconds: 0 }, 'waitSeconds'],
  [{ opponent: 'invite', pool: 'a' }, 'pool'],
  [{ opponent: 'anyone', pool: '' }, 'pool'],
  [{ opponent: 'anyone', player: 1 }, 'player'],
  [{ opponent: 'anyone', label: '' }, 'label'],
  [{ opponent: 'anyone', moves: [[0, 0]] }, 'moves'],
  [{ opponent: 'anyone' }, 'opponent'],
  [{ clock: 300 }, 'clock'],
  [{ clock: { increment: 2 } }, 'clock.seconds'],
  [{ clock: { seconds: 60, increment: 3601 } }, 'clock.increment'],
  [{ label: 'x'.repeat(101) }, 'label'],
  [{ name: 'nobody' }, 'name'],
  [{ turnSeconds: 0 }, 'turnSeconds'],
  [{ turnSeconds: 604_801 }, 'turnSeconds'],
])('%j is refused for its %s', async (body, field) => {
  expect(await create(body)).toMatchObject({ status: 400, body: { detail: expect.stringMatching(`^"${field}"`) } });
});

test.each(['', '1234', '00000000-0000-0000-0000-000000000000', 'c232ab00-9414-11ec-b3c8-9f6bdeced846'])(
  'the key "%s" is refused, because it could be guessed',
  async (key) => {
    const { status, body } = await server.api.call('POST', '/v1/games', { headers: { 'idempotency-key': key } });
    expect([status, body.detail]).toEqual([400, expect.stringContaining('Idempotency-Key')]);
  },
);

describe.each(LAYOUTS)('in $layout', ({ size }) => {
  test('a repeated key gives the same seats and the game as it is now, however key and options are spelt', async () => {
    const key = crypto.randomUUID();
    const first = await create({ size, opponent: 'invite' }, key);
    const game = server.api.gameOf(first.body);
    await game.join();
    await game.play([[0, 0]]);
    const again = await create(
      { size, opponent: 'invite', inARow: size, player: 1, level: null },
      `"${key.toUpperCase()}"`,
    );
    expect([again.status, again.body]).toEqual([200, { ...first.body, game: await game.read() }]);
  });

  test.each([
    { turnSeconds: 5 },
    { player: 2 },
    { size: 4 },
    { opponent: 'local' },
    { exact: true },
    { label: 'a' },
    { clock: { seconds: 5 } },
    { waitSeconds: 5 },
  ])('a key with %j added is refused', async (change) => {
    const key = crypto.randomUUID();
    await create({ size, opponent: 'invite' }, key);
    expect(await create({ size, opponent: 'invite', ...change }, key)).toMatchObject({
      status: 422,
      body: { code: 'key_reused' },
    });
  });

  test('a game is gone from the instant it expires, and its key then makes a game that inherits nothing', async () => {
    const key = crypto.randomUUID();
    const old = await server.api.create({ size }, key);
    const moves = winningMoves(size, 'row');
    await old.play(moves.slice(0, -1));
    server.clock.now += 90 * DAY - 1;
    expect((await old.read()).status).toBe('pending');
    server.clock.now += 1;
    expect((await old.move(moves.length, ...moves.at(-1))).status).toBe(404);
    expect((await old.read()).code).toBe('game_not_found');

    const fresh = await server.api.create({ size }, key);
    expect(fresh.id).toBe(old.id);
    expect((await old.move(1, 0, 0)).status).toBe(401);
    expect(await fresh.play([moves.at(-1), moves[0]])).toMatchObject([{ winner: 0 }, { winner: 0 }]);
  });

  test('a deployment can keep games for ever', async () => {
    let now = Date.now();
    const game = await newProcess(server.dynamo, { keepSeconds: undefined, now: () => now }).create({ size });
    now += 10_000 * DAY;
    await game.play(winningMoves(size, 'column'));
    expect(await game.read()).toMatchObject({ expiresAt: null, winner: 1 });
  });
});
