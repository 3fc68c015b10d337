import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { createClient, newKey, ProblemError } from '../../client/index.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const connect = () => createClient(server.url);
const problemOf = (call) => call.then(expect.unreachable, (error) => error);

async function twoPlayers(options) {
  const host = await connect().create({ opponent: 'invite', ...options });
  return [host, await connect().join(host.id, host.invite)];
}

describe('numbering', () => {
  test('with both seats, moves alternate', async () => {
    const game = await connect().create();
    for (const col of [0, 1]) for (const row of [0, 1]) await game.play(row, col);
    expect(await game.play(0, 2)).toEqual({ number: 5, row: 0, col: 2, player: 1, winner: 1, status: 'won' });
    expect((await game.read()).board).toEqual(['XXX', 'OO.', '...']);
  });

  test('two players take turns without reading the game in between', async () => {
    const [host, guest] = await twoPlayers();
    const receipts = [await host.play(0, 0), await guest.play(1, 1), await host.play(0, 1), await guest.play(2, 2)];
    expect(receipts.map(({ number }) => number)).toEqual([1, 2, 3, 4]);
  });

  test('a move out of turn is refused as that, and can be played when the turn comes', async () => {
    const [host, guest] = await twoPlayers();
    expect(await problemOf(guest.play(1, 1))).toMatchObject({ code: 'not_your_turn', status: 409, game: { turn: 1 } });
    await host.play(0, 0);
    expect(await guest.play(1, 1)).toMatchObject({ number: 2, player: 2 });
  });

  test.each([
    [1, [1, 3]],
    [2, [2, 4]],
  ])("a bot's moves advance the number for player %i", async (player, expected) => {
    const game = await connect().create({ opponent: 'bot', size: 9, player });
    const numbers = [];
    for (const row of [0, 8]) {
      const { board } = await server.api.call('GET', `/v1/games/${game.id}`).then(({ body }) => body);
      numbers.push((await game.play(row, board[row].indexOf('.'))).number);
    }
    expect(numbers).toEqual(expected);
  });

  test.each(['local', 'bot'])('a double tap on one cell of a %s game is one move', async (opponent) => {
    const game = await connect().create({ opponent });
    const [first, second] = await Promise.all([game.play(1, 1), game.play(1, 1)]);
    expect(second).toEqual(first);
    expect(await problemOf(game.play(1, 1))).toMatchObject({ code: 'cell_taken' });
    expect((await game.read()).moveCount).toBe(opponent === 'bot' ? 2 : 1);
  });

  test('of two overlapping taps on different cells, one counts', async () => {
    const game = await connect().create();
    const results = await Promise.allSettled([game.play(0, 0), game.play(2, 2)]);
    expect(results.map(({ reason }) => reason?.code).sort()).toEqual(['move_conflict', undefined]);
    expect((await game.read()).moveCount).toBe(1);
  });

  test('a stale copy of a game is refused once, and has then caught up', async () => {
    const client = connect();
    const game = await client.create();
    const copy = client.resume(await client.read(game.id), JSON.parse(JSON.stringify(game)).seats);
    await game.play(0, 0);
    expect(await problemOf(copy.play(1, 1))).toMatchObject({ code: 'move_conflict' });
    expect(await copy.play(1, 1)).toMatchObject({ number: 2 });
  });

  test("an old move's receipt doesn't turn the number back", async () => {
    const game = await connect().create();
    const first = await game.play(0, 0);
    await game.play(1, 1);
    expect(await game.play(0, 0, { number: 1 })).toEqual(first);
    expect(await game.play(2, 2)).toMatchObject({ number: 3 });
  });
});

describe('the other operations', () => {
  test('a kept key gets the same seats from create and from join', async () => {
    const key = newKey();
    const guestKey = newKey();
    const host = await connect().create({ opponent: 'invite' }, { key });
    expect((await connect().create({ opponent: 'invite' }, { key })).seats).toEqual(host.seats);
    const guest = await connect().join(host.id, host.invite, { key: guestKey });
    expect((await connect().join(host.id, host.invite, { key: guestKey })).seats).toEqual(guest.seats);
    expect(await problemOf(connect().join(host.id, host.invite))).toMatchObject({ code: 'game_full' });
  });

  test('with both seats the one to move resigns, and the rematch keeps both', async () => {
    const game = await connect().create();
    await game.play(0, 0);
    expect(await game.resign()).toMatchObject({ winner: 1, endedBy: 'resignation' });
    const next = await game.rematch();
    await next.play(2, 2);
    await next.play(0, 0);
    expect((await next.read()).board).toEqual(['O..', '...', '..X']);
  });

  test('in a rematch the guest opens', async () => {
    const [host, guest] = await twoPlayers();
    await host.resign();
    const second = await host.rematch();
    const first = await guest.rematch();
    expect([(await first.play(0, 0)).player, (await second.play(1, 1)).player]).toEqual([1, 2]);
  });

  test('moves are read across pages', async () => {
    const game = await connect().create();
    for (const col of [0, 1, 2]) for (const row of [0, 2].slice(0, col === 2 ? 1 : 2)) await game.play(row, col);
    const inTwos = createClient(server.url, { fetch: (url, init) => fetch(`${url}&limit=2`, init) });
    expect((await inTwos.moves(game.id)).map(({ number }) => number)).toEqual([1, 2, 3, 4, 5]);
    expect(await inTwos.moves(game.id, { after: 4 })).toEqual([{ number: 5, row: 0, col: 2, player: 1 }]);
  });

  test('judge gives a verdict, or names the illegal move', async () => {
    const moves = [0, 1, 2].map((index) => [index % 2, Math.floor(index / 2)]);
    expect(await connect().judge(moves, { size: 2 })).toEqual({ verdict: 'A', winners: [0, 0, 1] });
    const problem = await problemOf(connect().judge([...moves, moves[0]]));
    expect(problem).toBeInstanceOf(ProblemError);
    expect(problem).toMatchObject({ code: 'illegal_move', move: 4, reason: 'cell_taken', transient: false });
  });
});

describe('input', () => {
  test.each(['/', '/v1', '/v1/', '/?from=chat#game'])('the URL may end in %s', async (ending) => {
    expect((await createClient(server.url + ending).judge([])).verdict).toBe('Pending');
  });

  test.each(['localhost:3000', '', undefined])('%j is refused as a URL at once', (url) => {
    expect(() => createClient(url)).toThrow('must begin with http:// or https://');
  });

  test('an id stays one segment of the path', async () => {
    expect(await problemOf(connect().read('../openapi.json?'))).toMatchObject({ code: 'game_not_found' });
  });

  test("a misspelt option is refused in the server's words", async () => {
    await expect(connect().create({ sise: 4 })).rejects.toThrow('Unknown field "sise"');
  });
});

test('keys are distinct version 4 UUIDs that use every digit', () => {
  const keys = Array.from({ length: 500 }, newKey);
  for (const key of keys) expect(key).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  expect(new Set(keys).size).toBe(500);
  expect(new Set(keys.map((key) => key[0])).size).toBe(16);
});

test('at run time the client imports no schema and no package', async () => {
  const options = { entryPoints: ['client/index.ts'], bundle: true, write: false, metafile: true };
  const inputs = Object.keys((await build(options)).metafile.inputs);
  expect(inputs.filter((path) => !path.startsWith('client/'))).toEqual([
    'core/contract/limits.ts',
    'core/rules/board.ts',
    'core/waiting.ts',
    'core/contract/restores.ts',
  ]);
});
