import { describe, expect, test } from 'vitest';
import { LAYOUTS, winningMoves } from '../../support/games.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const problem = (status, code) => ({ status, body: { code } });

describe.each(LAYOUTS)('in $layout', ({ size }) => {
  const invited = (options) => server.api.create({ size, opponent: 'invite', ...options });

  describe('joining', () => {
    test.each([1, 2])('gives the seat that the creator in seat %i left free, and starts the game', async (player) => {
      const game = await invited({ player });
      expect([game.created.status, game.created.turn, Object.keys(game.tokens)]).toEqual(['waiting', 0, [`${player}`]]);
      expect(await game.join()).toMatchObject({
        status: 201,
        body: { game: { status: 'pending', turn: 1, version: 2 }, seats: [{ player: 3 - player }] },
      });
      expect(
        await game.play([
          [0, 0],
          [1, 1],
        ]),
      ).toMatchObject([{ player: 1 }, { player: 2 }]);
    });

    test("is refused to everyone after the first, except with the first one's key", async () => {
      const game = await invited();
      const key = crypto.randomUUID();
      const { seats } = (await game.join(key)).body;
      await game.resign(1);
      expect(await game.join()).toMatchObject(problem(409, 'game_full'));
      expect(await game.join(key)).toMatchObject({ status: 200, body: { seats, game: { status: 'won' } } });
    });

    test('takes a key and the right invite', async () => {
      const game = await invited();
      const local = await server.api.create({ size });
      const join = (path, invite, key) => server.api.call('POST', `${path}/join`, { key, body: { invite } });
      const key = crypto.randomUUID();
      expect(await join('/v1/games/unknown', game.invite)).toMatchObject(problem(400, 'invalid_request'));
      expect(await join('/v1/games/unknown', game.invite, key)).toMatchObject(problem(404, 'game_not_found'));
      expect(await join(game.path, game.tokens[1], key)).toMatchObject(problem(401, 'unauthorized'));
      expect(await join(local.path, game.invite, key)).toMatchObject(problem(401, 'unauthorized'));
      expect((await join(game.path, ` ${game.invite}\n`, key)).status).toBe(201);
    });

    test("with the creator's key doesn't give the creator's seat", async () => {
      const key = crypto.randomUUID();
      const game = await server.api.create({ size, opponent: 'invite' }, key);
      const { status, body } = await game.join(key);
      expect([status, body.seats]).toEqual([201, [{ player: 2, token: expect.any(String) }]]);
      expect(body.seats[0].token).not.toBe(game.tokens[1]);
    });
  });

  describe('resigning', () => {
    test('loses the game, out of turn too, and can be repeated only by that seat', async () => {
      const game = await server.api.create({ size });
      const [receipt] = await game.play([[0, 0]]);
      const { status, body } = await game.resign(1);
      expect([status, body]).toMatchObject([200, { status: 'won', winner: 2, endedBy: 'resignation', turn: 0 }]);
      expect(await game.resign(1)).toMatchObject({ status: 200, body });
      expect(await game.resign(2)).toMatchObject(problem(409, 'game_over'));
      expect(await game.move(2, 1, 1)).toMatchObject(problem(409, 'game_over'));
      expect(await game.move(1, 0, 0)).toMatchObject({ status: 200, body: receipt });
    });

    test('is refused without a token, before the game starts, and after it was won', async () => {
      const game = await invited();
      expect(await game.resign(2)).toMatchObject(problem(401, 'unauthorized'));
      expect(await game.resign(1)).toMatchObject(problem(409, 'not_started'));
      await game.join();
      await game.play(winningMoves(size, 'row'));
      expect(await game.resign(2)).toMatchObject(problem(409, 'game_over'));
    });
  });

  describe('a rematch', () => {
    test('takes a token and a finished game', async () => {
      const game = await invited();
      expect(await game.rematch(2)).toMatchObject(problem(401, 'unauthorized'));
      expect(await game.rematch(1)).toMatchObject(problem(409, 'game_not_over'));
    });

    test('of an invite game swaps the sides and waits for both seats, and so does its own rematch', async () => {
      let game = await invited({ turnSeconds: 60 });
      await game.join();
      for (let round = 0; round < 2; round++) {
        await game.resign(1);
        server.clock.now += 1000;
        const first = await game.rematch(1);
        const { id } = first.body.game;
        expect([first.status, first.body.seats]).toEqual([201, [{ player: 2, token: game.tokens[1] }]]);
        expect(first.body.game).toMatchObject({
          size,
          turnSeconds: 60,
          status: 'waiting',
          deadline: null,
          createdAt: new Date(server.clock.now).toISOString(),
        });
        expect((await game.read()).rematch).toBe(id);
        expect(await game.rematch(1)).toMatchObject({ status: 200, body: first.body });

        const second = await game.rematch(2);
        expect(second).toMatchObject({
          status: 200,
          body: { game: { id, status: 'pending', deadline: expect.any(String) } },
        });
        const next = server.api.gameOf({
          ...second.body,
          seats: [...first.body.seats, ...second.body.seats],
          invite: game.invite,
        });
        expect(next.tokens).toEqual({ 1: game.tokens[2], 2: game.tokens[1] });
        expect(await next.join()).toMatchObject(problem(401, 'unauthorized'));
        await next.play([
          [0, 0],
          [1, 1],
        ]);
        game = next;
      }
    });

    test('of a local game starts at once', async () => {
      const game = await server.api.create({ size });
      await game.resign(2);
      expect((await game.rematch(2)).body).toMatchObject({ game: { status: 'pending' }, seats: [{ player: 1 }] });
    });
  });

  test('no answer to a reader holds a token or an invite', async () => {
    const game = await invited();
    await game.join();
    await game.play([[0, 0]]);
    const seen = JSON.stringify([
      await game.read(),
      await game.history(),
      await game.join(),
      await game.move(1, 1, 1, 'nobody'),
    ]);
    for (const secret of [game.invite, game.tokens[1], game.tokens[2]]) expect(seen).not.toContain(secret);
  });
});
