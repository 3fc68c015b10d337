// A move that arrives in time counts, however long the bot then thinks.

import { expect, test, vi } from 'vitest';
import { chooseMove } from '../../../core/bot/choose-move.ts';
import { BOT } from '../../../lambdas/entry/games-function.ts';
import { RESEND_MS } from '../../../lambdas/kernel/bot.ts';
import { REQUEST_TIME_LIMIT_MS } from '../../../lambdas/store/dynamodb.ts';
import { busy } from '../../../local/busy.ts';
import { newProcess, through } from '../../support/in-process.ts';
import { useDynamoServer } from '../../support/server.ts';

const server = useDynamoServer();
const { clock } = server;

/** The game, through a process whose bot does `meanwhile` before it answers. */
function slowly(game, meanwhile) {
  async function think(board, moves, level, seed) {
    await meanwhile();
    return chooseMove(board, moves, level, seed);
  }
  return through(newProcess(server.dynamo, { now: () => clock.now, bot: { ...BOT, think } }), game);
}

test.each([
  [{ turnSeconds: 3 }, null],
  [{ clock: { seconds: 3, increment: 1 } }, [1100, 3000]],
])('with %j, a reader past the deadline does not end the game while the bot thinks', async (limit, remainingMs) => {
  const game = await server.api.create({ opponent: 'bot', ...limit });
  clock.now += 2900;
  const reading = async () => {
    clock.now += 400;
    expect(await game.read()).toMatchObject({ status: 'pending', ...(!limit.clock && { turnStartedAt: null }) });
  };
  expect(await slowly(game, reading).move(1, 0, 0)).toMatchObject({ status: 201, body: { reply: { number: 2 } } });
  const deadline = new Date(clock.now + (remainingMs?.[0] ?? 3000)).toISOString();
  expect(await game.read()).toMatchObject({ moveCount: 2, remainingMs, deadline });
});

test('a turn is extended once, however often the bot fails, and is then lost with no time left', async () => {
  const game = await server.api.create({ opponent: 'bot', clock: { seconds: 3 } });
  const failing = slowly(game, () => Promise.reject(new Error('Crashed.')));
  for (const ms of [2900, 9000]) {
    clock.now += ms;
    expect((await failing.move(1, 0, 0)).status).toBe(500);
  }
  clock.now += 1100;
  expect(await game.read()).toMatchObject({ endedBy: 'timeout', remainingMs: [0, 3000] });
});

test('a move with time to spare, and one that is refused, extend nothing', async () => {
  const game = await server.api.create({ opponent: 'bot', turnSeconds: 30 });
  await game.play([[0, 0]]);
  clock.now += 29_900;
  expect((await game.move(3, 0, 0)).body).toMatchObject({ code: 'cell_taken', game: { version: 2 } });
});

test("thinking does not use up the table's time limit", async () => {
  const game = await server.api.create({ opponent: 'bot' });
  const now = performance.now.bind(performance);
  const later = () => vi.spyOn(performance, 'now').mockImplementation(() => now() + 2 * REQUEST_TIME_LIMIT_MS);
  const { status } = await slowly(game, later).move(1, 0, 0).finally(vi.restoreAllMocks);
  expect(status).toBe(201);
});

test.each([
  [{ turnSeconds: 4 }, null],
  [{ clock: { seconds: 4 } }, [1000, 4000]],
])(
  'with %j, a move that the busy bot turns away again and again costs only the time before it',
  async (limit, remainingMs) => {
    const game = await server.api.create({ opponent: 'bot', ...limit });
    const waitInVain = () => {
      clock.now += 5000;
      throw busy();
    };
    clock.now += 3000;
    for (let count = 0; count < 5; count++) {
      expect((await slowly(game, waitInVain).move(1, 0, 0)).status).toBe(503);
      clock.now += RESEND_MS;
      expect((await game.read()).status).toBe('pending');
    }
    expect((await game.move(1, 0, 0)).status).toBe(201);
    expect(await game.read()).toMatchObject({ moveCount: 2, remainingMs });
  },
);
