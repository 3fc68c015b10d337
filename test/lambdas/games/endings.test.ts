import { describe, expect, test } from 'vitest';
import { LAYOUTS } from '../../support/games.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const { clock } = server;
const inSeconds = (seconds) => new Date(clock.now + seconds * 1000).toISOString();
const CANCELLED = { status: 'draw', winner: 0, endedBy: 'cancelled', awaited: 0, turn: 0, deadline: null };
const refusal = (code) => ({ status: 409, body: { code } });

describe.each(LAYOUTS)('in $layout', ({ size }) => {
  const invited = (options) => server.api.create({ size, opponent: 'invite', ...options });

  async function waitingRematch(options, body) {
    const old = await invited(options);
    await old.join();
    await old.resign(1);
    const asked = (await old.rematch(1, body)).body;
    return { old, next: server.api.gameOf({ ...asked, seats: [...asked.seats, { player: 1, token: old.tokens[2] }] }) };
  }

  test('an invite can be cancelled, also twice, and nothing follows from a cancelled game', async () => {
    const game = await invited();
    const { status, body } = await game.cancel(1);
    expect([game.created.awaited, status, body]).toMatchObject([2, 200, CANCELLED]);
    expect(await game.cancel(1)).toMatchObject({ status: 200, body });
    for (const answer of [game.join(), game.rematch(1), game.move(1, 0, 0), game.resign(1), game.draw(1, 0)]) {
      expect(await answer).toMatchObject(refusal('game_over'));
    }
  });

  test('once play has begun it is too late to cancel, also after the end', async () => {
    const game = await invited();
    await game.join();
    expect(await game.cancel(1)).toMatchObject(refusal('game_started'));
    await game.resign(1);
    expect(await game.cancel(2)).toMatchObject(refusal('game_started'));
  });

  test('a wait lapses at its deadline, and a join just before it ends that deadline', async () => {
    const late = await invited({ waitSeconds: 10 });
    const timely = await invited({ waitSeconds: 10 });
    expect(late.created.deadline).toBe(inSeconds(10));
    clock.now += 9999;
    expect((await timely.join()).body.game).toMatchObject({ status: 'pending', deadline: null });
    clock.now += 1;
    expect(await late.join()).toMatchObject({ status: 409, body: { code: 'game_over', game: CANCELLED } });
    expect((await timely.read()).status).toBe('pending');
  });

  test('the awaited seat accepts a rematch without the old game, and the other seat cannot', async () => {
    const { next } = await waitingRematch({ turnSeconds: 5 });
    expect(await next.accept(2)).toMatchObject({ status: 200, body: { status: 'waiting', awaited: 1, version: 1 } });
    const started = { status: 200, body: { status: 'pending', awaited: 0, version: 2, deadline: inSeconds(5) } };
    for (const seat of [1, 1, 2]) expect(await next.accept(seat)).toMatchObject(started);
  });

  test.each([1, 2])('seat %i can cancel a waiting rematch, for good', async (seat) => {
    const { old, next } = await waitingRematch();
    expect((await next.cancel(seat)).body).toMatchObject(CANCELLED);
    expect(await old.rematch(2)).toMatchObject({ status: 200, body: { game: { id: next.id, ...CANCELLED } } });
    expect((await next.accept(1)).body).toMatchObject(CANCELLED);
  });

  test('a rematch inherits the wait, or takes its own from the request that creates it', async () => {
    expect((await waitingRematch({ waitSeconds: 30 })).next.created.deadline).toBe(inSeconds(30));
    const { old, next } = await waitingRematch({ waitSeconds: 30 }, { waitSeconds: 7 });
    expect((await old.rematch(1, { waitSeconds: 99 })).body.game.deadline).toBe(inSeconds(7));
    clock.now += 7000;
    expect(await next.read()).toMatchObject(CANCELLED);
  });

  test("a draw takes both seats' word: an offer sent twice doesn't accept itself", async () => {
    const game = await server.api.create({ size, turnSeconds: 10 });
    await game.play([[0, 0]]);
    const deadline = inSeconds(10);
    clock.now += 1000;
    const offered = { status: 200, body: { status: 'pending', drawOffer: 1, version: 3, deadline } };
    for (const _ of [1, 2]) expect(await game.draw(1, 1)).toMatchObject(offered);
    const drawn = {
      status: 200,
      body: { status: 'draw', endedBy: 'agreement', drawOffer: 0, deadline: null, version: 4 },
    };
    for (const seat of [2, 2, 1]) expect(await game.draw(seat, 1)).toMatchObject(drawn);
    expect((await game.move(1, 0, 0)).body.status).toBe('pending');
    expect((await game.rematch(1)).status).toBe(201);
  });

  test('a move or an end clears an offer, and a late copy of it does nothing', async () => {
    const game = await server.api.create({ size });
    await game.draw(2, 0);
    await game.play([[0, 0]]);
    expect(await game.draw(2, 0)).toMatchObject({
      status: 409,
      body: { code: 'move_conflict', game: { drawOffer: 0 } },
    });
    expect(await game.draw(1, 2)).toMatchObject(refusal('out_of_sequence'));
    expect((await game.draw(1, 1)).body).toMatchObject({ status: 'pending', drawOffer: 1 });
    expect((await game.resign(2)).body.drawOffer).toBe(0);
    expect(await game.draw(2, 1)).toMatchObject(refusal('game_over'));
    expect(await (await invited()).draw(1, 0)).toMatchObject(refusal('not_started'));
  });

  test("each seat's clock runs only in its turn, and a replayed move earns no second increment", async () => {
    const game = await invited({ clock: { seconds: 60, increment: 2 } });
    clock.now += 500_000;
    expect(await game.read()).toMatchObject({ remainingMs: [60_000, 60_000], turnStartedAt: null, deadline: null });
    expect((await game.join()).body.game).toMatchObject({ turnStartedAt: inSeconds(0), deadline: inSeconds(60) });
    clock.now += 10_000;
    await game.play([[0, 0]]);
    clock.now += 500;
    await game.draw(1, 1);
    await game.play([[1, 1]], 2);
    const running = { remainingMs: [52_000, 61_500], turnStartedAt: inSeconds(0), deadline: inSeconds(52) };
    clock.now += 3000;
    expect((await game.move(1, 0, 0)).status).toBe(200);
    expect(await game.read()).toMatchObject({ clock: { seconds: 60, increment: 2 }, ...running });
    clock.now += 500_000;
    expect(await game.read()).toMatchObject({
      winner: 2,
      endedBy: 'timeout',
      remainingMs: [0, 61_500],
      turnStartedAt: null,
    });
  });
});

test('with both limits, the earlier one holds', async () => {
  const game = await server.api.create({ turnSeconds: 10, clock: { seconds: 15 } });
  expect(game.created).toMatchObject({ clock: { seconds: 15, increment: 0 }, deadline: inSeconds(10) });
  clock.now += 9000;
  await game.play([
    [0, 0],
    [1, 1],
  ]);
  expect((await game.read()).deadline).toBe(inSeconds(6));
});

test("an opening earns no increment, a bot's time doesn't run, and a rematch has full clocks", async () => {
  const game = await server.api.create({ opponent: 'bot', moves: [[0, 0]], clock: { seconds: 9, increment: 5 } });
  expect(game.created).toMatchObject({ moveCount: 2, remainingMs: [9000, 9000] });
  clock.now += 1000;
  await game.play([[2, 2]], 3);
  clock.now += 2000;
  expect((await game.resign(1)).body.remainingMs).toEqual([11_000, 9000]);
  expect((await game.rematch(1)).body.game.remainingMs).toEqual([9000, 9000]);
});

test('a bot agrees to a draw once it has no line left to win', async () => {
  const early = await server.api.create({ opponent: 'bot' });
  expect((await early.draw(1, 0)).body).toMatchObject({ status: 'pending', drawOffer: 1 });
  // X O X / X O O / O X .
  const moves = [
    [0, 0],
    [0, 1],
    [0, 2],
    [1, 1],
    [1, 0],
    [1, 2],
    [2, 1],
    [2, 0],
  ];
  expect((await (await server.api.create({ opponent: 'bot', moves })).draw(1, 8)).body.endedBy).toBe('agreement');
});

test("a rematch that starts at once can't be given a wait", async () => {
  const game = await server.api.create();
  await game.resign(1);
  expect((await game.rematch(1, { waitSeconds: 5 })).body.detail).toContain('"waitSeconds"');
  expect((await game.read()).rematch).toBeNull();
});
