import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { createClient } from '../../client/index.ts';
import { startServer } from '../../local/server.ts';
import { apiAt } from '../support/api.ts';
import { answer, loseReply, startProxy } from '../support/proxy.ts';

const until = (condition) => vi.waitUntil(condition, { timeout: 60_000 });

/** A real server, a game on it, and a watch that goes through a proxy and records its sockets. */
async function watching({ push = true, sockets: canPush = true, pollMs, options } = {}) {
  const server = await startServer({ push });
  onTestFinished(() => server.close());
  const game = await apiAt(server.url).create(options);
  const proxy = await startProxy(server.url);
  const sockets = [];
  const connections = [];
  class Recorded extends WebSocket {
    constructor(url) {
      super(url);
      sockets.push(this);
    }
  }
  const client = createClient(proxy.url, {
    pollMs,
    WebSocket: canPush ? Recorded : null,
    // The local server names its socket after the Host header, and the proxy carries no sockets.
    fetch: (url, init) => fetch(url.endsWith('/live') ? `${server.url}/v1/live` : url, init),
  });
  const games = client.watch(game.id, { onConnection: (connection) => connections.push(connection) });
  const next = async () => (await games.next()).value;
  expect(await next()).toEqual(game.created);
  await until(() => proxy.requests[0]?.status);
  return { client, game, games, next, sockets, connections, ...proxy };
}

test('with push, moves arrive without a read, and leaving the loop closes the socket', async () => {
  const { game, games, next, sockets, connections, requests } = await watching({ pollMs: 600_000 });
  await until(() => connections.includes('push'));
  await game.move(1, 0, 0);
  expect((await next()).board).toEqual(['X..', '...', '...']);
  await game.move(2, 1, 1);
  for await (const { moveCount } of games) if (moveCount === 2) break;
  await until(() => sockets[0].readyState === WebSocket.CLOSED);
  expect(requests).toHaveLength(1);
});

test('a socket that drops is replaced, and the move that it missed arrives', async () => {
  const { game, games, next, sockets, connections } = await watching({ pollMs: 600_000 });
  await until(() => connections.includes('push'));
  sockets[0].terminate();
  await game.move(1, 0, 0);
  expect((await next()).moveCount).toBe(1);
  expect(sockets).toHaveLength(2);
  await games.return();
});

test.each([
  ['the server has no push', { push: false }],
  ['there is no WebSocket', { sockets: false }],
])('where %s, it polls with the ETag and rides out failures', async (_name, setting) => {
  const { game, games, next, connections, requests, faults } = await watching({ ...setting, pollMs: 20 });
  await until(() => requests.some(({ status }) => status === 304));
  faults.push(loseReply, answer(503, { message: 'Service Unavailable' }));
  await until(() => connections.length === 3);
  expect(connections).toEqual(['polling', 'reconnecting', 'polling']);
  await game.move(1, 0, 0);
  expect((await next()).moveCount).toBe(1);
  await games.return();
});

test('a loss on time arrives although nobody else asks, and the watch ends with the rematch', async () => {
  const { game, games, next } = await watching({ pollMs: 600_000, options: { opponent: 'invite', turnSeconds: 1 } });
  await game.join();
  let newest = await next();
  while (!newest.endedBy) newest = await next();
  expect(newest).toMatchObject({ endedBy: 'timeout', winner: 2 });
  const { body } = await game.rematch(1);
  expect((await next()).rematch).toBe(body.game.id);
  expect((await games.next()).done).toBe(true);
});

test('a wait that lapses arrives although nobody else asks, and ends the watch', async () => {
  const server = await startServer();
  onTestFinished(() => server.close());
  const host = await createClient(server.url, { WebSocket, pollMs: 600_000 }).create({
    opponent: 'invite',
    waitSeconds: 1,
  });
  for await (const _ of host.watch());
  expect(host.game.endedBy).toBe('cancelled');
});

test('an unknown game is thrown, and so is the reason of a signal', async () => {
  const { client, game, games } = await watching();
  await games.return();
  await expect(client.watch('nonsense').next()).rejects.toMatchObject({ code: 'game_not_found' });

  const stop = new AbortController();
  const stopped = client.watch(game.id, { signal: stop.signal });
  await stopped.next();
  const waiting = stopped.next();
  stop.abort('enough');
  await expect(waiting).rejects.toBe('enough');
});
