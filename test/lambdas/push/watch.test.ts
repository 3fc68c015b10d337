import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { createSockets, SOCKET_PATH } from '../../../local/gateway/sockets.ts';
import { listen } from '../../../local/listen.ts';
import { startServer } from '../../../local/server.ts';
import { apiAt } from '../../support/api.ts';
import { LAYOUTS } from '../../support/games.ts';
import { useServer } from '../../support/server.ts';
import { connectWatcher } from '../../support/watcher.ts';

const server = useServer();
const connect = () => connectWatcher(server.api);

test.each(LAYOUTS)(
  'in $layout, a watcher gets the game at once and after each change, and no secret',
  async ({ size }) => {
    const game = await server.api.create({ size, opponent: 'invite' });
    const watcher = await connect();
    const messages = [await watcher.watch(game.id)];
    expect(messages[0]).toEqual({ type: 'game', game: game.created });
    for (const change of [() => game.join(), () => game.move(1, 0, 0), () => game.resign(1), () => game.rematch(2)]) {
      await change();
      messages.push(await watcher.next());
      expect(messages.at(-1)).toEqual({ type: 'game', game: await game.read() });
    }
    for (const secret of [game.invite, game.tokens[1], game.tokens[2]])
      expect(JSON.stringify(messages)).not.toContain(secret);
  },
);

test('a watch records a loss on time that is due', async () => {
  const game = await server.api.create({ turnSeconds: 1 });
  server.clock.now += 1000;
  expect((await (await connect()).watch(game.id)).game).toMatchObject({ endedBy: 'timeout', winner: 2 });
});

test('after unwatch, only the other games arrive', async () => {
  const left = await server.api.create();
  const kept = await server.api.create();
  const watcher = await connect();
  await watcher.watch(left.id);
  watcher.send({ action: 'unwatch', game: left.id });
  await watcher.watch(kept.id);
  await left.play([[0, 0]]);
  await kept.play([[0, 0]]);
  expect((await watcher.next()).game).toMatchObject({ id: kept.id, moveCount: 1 });
});

test.each([
  ['hello', { code: 'invalid_request', detail: expect.stringContaining('JSON') }],
  [{ action: 'watch' }, { code: 'invalid_request', detail: '"game" is required.' }],
  [
    { action: 'wach', game: 'abc' },
    { code: 'invalid_request', gameId: 'abc' },
  ],
  [
    { action: 'watch', game: 'abc' },
    { code: 'game_not_found', status: 404, gameId: 'abc' },
  ],
  [{ action: 'watch', game: 'x'.repeat(17_000) }, { code: 'too_large' }],
])('bad message %# gets a problem, and the socket stays usable', async (message, problem) => {
  const watcher = await connect();
  watcher.send(message);
  expect(await watcher.next()).toMatchObject({ type: 'problem', problem });
  expect((await watcher.watch((await server.api.create()).id)).type).toBe('game');
});

test.each([
  ['a frame over 32 KB', 'x'.repeat(32 * 1024 + 1), 1009],
  ['a binary frame', Buffer.from('{"action":"watch","game":"abc"}'), 1003],
])('%s closes only its own socket, with the code that AWS gives', async (_, frame, code) => {
  const { socket, next } = await connect();
  socket.send(frame);
  expect(await Promise.race([once(socket, 'close').then(([closed]) => closed), next()])).toBe(code);
  expect((await (await connect()).watch((await server.api.create()).id)).type).toBe('game');
});

test('a socket on which nothing has been said is closed, as on AWS', async () => {
  const sockets = createSockets(20);
  const http = createServer();
  sockets.attach(http, async () => ({ statusCode: 200 }));
  const { url, close } = await listen(http, '127.0.0.1', 0);
  expect((await once(new WebSocket(url.replace('http', 'ws') + SOCKET_PATH), 'close'))[0]).toBe(1001);
  await Promise.all([sockets.close(), close()]);
});

test('a quiet socket is pinged, so that a proxy keeps it open', async () => {
  const sockets = createSockets(60_000, 10);
  const http = createServer();
  sockets.attach(http, async () => ({ statusCode: 200 }));
  const { url, close } = await listen(http, '127.0.0.1', 0);
  const socket = new WebSocket(url.replace('http', 'ws') + SOCKET_PATH);
  for (const _ of [1, 2]) await once(socket, 'ping');
  expect(socket.readyState).toBe(WebSocket.OPEN);
  await Promise.all([sockets.close(), close()]);
});

test('a socket takes 20 games; a repeat or an unknown game takes no place, and unwatch frees one', async () => {
  const watcher = await connect();
  const games = await Promise.all(Array.from({ length: 21 }, () => server.api.create()));
  await watcher.watch('A'.repeat(22));
  for (const { id } of [...games.slice(0, 20), games[0]]) expect((await watcher.watch(id)).type).toBe('game');
  expect((await watcher.watch(games[20].id)).problem).toMatchObject({
    code: 'too_many_watchers',
    status: 429,
    gameId: games[20].id,
  });
  watcher.send({ action: 'unwatch', game: games[0].id });
  expect((await watcher.watch(games[20].id)).type).toBe('game');
});

test('of 205 watchers at once a game takes 200, and one who hangs up frees a place', async () => {
  const game = await server.api.create();
  const watchers = await Promise.all(Array.from({ length: 205 }, connect));
  const answers = [];
  for (const group of [
    [0, 50],
    [50, 100],
    [100, 150],
    [150, 190],
    [190, 205],
  ]) {
    answers.push(...(await Promise.all(watchers.slice(...group).map((watcher) => watcher.watch(game.id)))));
  }
  const refused = watchers.filter((_, index) => answers[index].problem?.code === 'too_many_watchers');
  expect(refused).toHaveLength(5);
  expect((await watchers[1].watch(game.id)).type).toBe('game');

  watchers[0].socket.close();
  await vi.waitFor(async () => expect((await refused[0].watch(game.id)).type).toBe('game'), 30_000);
  await game.play([[1, 1]]);
  const admitted = [...watchers.slice(1).filter((watcher) => !refused.includes(watcher)), refused[0]];
  expect(await Promise.all(admitted.map((watcher) => watcher.reach(2)))).toEqual(
    new Array(200).fill(await game.read()),
  );
});

test('without push, /v1/live is 404', async () => {
  const { url, close } = await startServer({ push: false });
  expect((await apiAt(url).call('GET', '/v1/live')).status).toBe(404);
  await close();
});
