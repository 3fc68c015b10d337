import { describe, expect, test } from 'vitest';
import { newUserKey } from '../../../client/index.ts';
import { LAYOUTS } from '../../support/games.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ keepDays: 90 });
const { clock } = server;
const DAY = 86_400_000;
const inSeconds = (seconds) => new Date(clock.now + seconds * 1000).toISOString();

/** Searches in a pool of the test's own. */
function newPool(shared) {
  const pool = crypto.randomUUID();
  return ({ key = crypto.randomUUID(), user, ...options } = {}) =>
    server.api.call('POST', '/v1/games', { key, user, body: { opponent: 'anyone', pool, ...shared, ...options } });
}

describe.each(LAYOUTS)('in $layout', ({ size }) => {
  test('the first caller waits, the second starts the game, and its rematch waits for both', async () => {
    const seek = newPool({ size });
    const user = newUserKey();
    const first = await seek({ user, name: 'first' });
    expect(first).toMatchObject({
      status: 201,
      body: {
        game: { opponent: 'anyone', status: 'waiting', turnSeconds: 60, deadline: inSeconds(120) },
        seats: [{ player: 1 }],
      },
    });
    const second = await seek({ waitSeconds: 5 });
    expect(second).toMatchObject({
      status: 201,
      body: { game: { id: first.body.game.id, status: 'pending', deadline: inSeconds(60) }, seats: [{ player: 2 }] },
    });

    const [listed] = (await server.api.list(user)).games;
    const game = server.api.gameOf({ game: listed.game, seats: [...listed.seats, ...second.body.seats], invite: '' });
    expect([first.body.invite, (await game.join()).status]).toEqual([undefined, 401]);
    await game.play([
      [0, 0],
      [1, 1],
    ]);
    await game.resign(1);
    expect((await game.rematch(1)).body.game).toMatchObject({ status: 'waiting', deadline: inSeconds(120) });
    expect((await seek()).body.game).toMatchObject({ status: 'waiting', moveCount: 0, users: [] });
  });
});

test('callers meet only those with the same board, time and pool, however those are spelt', async () => {
  const seek = newPool({ size: 5 });
  const others = [
    { size: 6 },
    { inARow: 4 },
    { exact: true },
    { turnSeconds: 61 },
    { clock: { seconds: 60 } },
    { clock: { seconds: 60, increment: 1 } },
    { pool: 'other' },
  ];
  for (const options of [{}, ...others]) expect((await seek(options)).body.game.status).toBe('waiting');
  expect((await seek({ inARow: 5, exact: false, turnSeconds: 60 })).body.game.status).toBe('pending');
  expect((await seek({ clock: { increment: 0, seconds: 60 } })).body.game).toMatchObject({
    status: 'pending',
    turnSeconds: null,
  });
});

test('a key gives the same game and seat whatever has become of the game, until it expires', async () => {
  const seek = newPool();
  const keys = [0, 1, 2].map(() => crypto.randomUUID());
  const answers = [];
  for (const key of keys) answers.push((await seek({ key })).body);
  clock.now += 89 * DAY;
  await seek();
  for (const [at, key] of keys.entries()) {
    const { game, seats } = answers[at];
    const endedBy = at < 2 ? 'timeout' : 'cancelled';
    expect(await seek({ key })).toMatchObject({ status: 200, body: { game: { id: game.id, endedBy }, seats } });
  }
  clock.now += DAY;
  expect((await seek({ key: keys[0] })).body.game).toMatchObject({ status: 'waiting', createdAt: inSeconds(0) });
});

test('a key is refused with other options, as another user, and for a game of another kind', async () => {
  const seek = newPool();
  const key = crypto.randomUUID();
  const localKey = crypto.randomUUID();
  await Promise.all([seek({ key }), server.api.create({}, localKey)]);
  const reuses = [
    { key, size: 4 },
    { key, waitSeconds: 9 },
    { key, user: newUserKey() },
    { key, opponent: 'local', pool: null },
    { key: localKey },
  ];
  for (const reuse of reuses) expect((await seek(reuse)).body.code).toBe('key_reused');
});

test('a user is never matched with themselves: not while they wait, and not after a cancel', async () => {
  const seek = newPool();
  const user = newUserKey();
  const key = crypto.randomUUID();
  const first = server.api.gameOf((await seek({ user })).body);
  expect(await seek({ user, key })).toMatchObject({
    status: 409,
    body: { code: 'already_waiting', game: first.created },
  });
  await first.cancel(1);
  // With other options, which shows that the refusal left no ticket.
  const again = (await seek({ user, key, waitSeconds: 9 })).body.game;
  expect([again.status, again.id === first.id]).toEqual(['waiting', false]);
  expect((await seek({ user: newUserKey() })).body.game).toMatchObject({
    id: again.id,
    users: [{ player: 1 }, { player: 2 }],
  });
});

test('nobody is seated with a caller whose wait has lapsed', async () => {
  const seek = newPool();
  const gone = server.api.gameOf((await seek()).body);
  clock.now += 120_000;
  expect((await seek()).body).toMatchObject({ game: { status: 'waiting' }, seats: [{ player: 1 }] });
  expect((await gone.read()).endedBy).toBe('cancelled');
});
