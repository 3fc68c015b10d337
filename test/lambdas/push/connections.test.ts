// What the functions' two clients do with their connections to AWS.
import { createServer } from 'node:http';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { postThroughGateway } from '../../../lambdas/push/post.ts';
import { onDynamo } from '../../../lambdas/store/dynamodb.ts';
import { connectLocally } from '../../../local/dynamodb/connect.ts';
import { listen } from '../../../local/listen.ts';

// A busy machine must not look like a stuck watcher.
beforeEach(() => void vi.spyOn(AbortSignal, 'timeout').mockImplementation(() => new AbortController().signal));
afterEach(() => vi.useRealTimers());

async function serve(handle) {
  const server = createServer((request, response) => request.resume().on('end', () => handle(request, response)));
  // A frozen process doesn't hear of it when the other end gives up a connection.
  server.keepAliveTimeout = 0;
  const { url, close } = await listen(server, '127.0.0.1', 0);
  onTestFinished(() => {
    server.closeAllConnections();
    return close();
  });
  return url;
}

const times = (count, call) => Promise.all(Array.from({ length: count }, (_, index) => call(`${index}`)));

function tableReader(url) {
  const open = onDynamo(connectLocally(url));
  return (pk) => open().get({ pk, sk: 'head' });
}

test.each([
  [
    'a post',
    (url) =>
      (
        (post) => (socket) =>
          post(socket, '{}')
      )(postThroughGateway(url)),
  ],
  ['a read of the table', tableReader],
])('%s succeeds after a freeze in which every kept connection has died', async (_, clientOf) => {
  const known = new Set();
  const held = [];
  let dead = new Set();
  const url = await serve(({ socket }, response) => {
    if (dead.has(socket)) return socket.resetAndDestroy();
    known.add(socket);
    // Node shortens an agent's idle limit, if it has one, to a second less than this.
    held.push(response.writeHead(200, { 'keep-alive': 'timeout=2', connection: 'keep-alive' }));
    if (known.size >= 10) for (const each of held.splice(0)) each.end('{}');
  });
  const call = clientOf(url);
  await times(10, call);

  dead = new Set(known);
  // No timer runs, as in Lambda between two calls.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
  await call('thawed');
  expect(known.size).toBeGreaterThan(dead.size);
});

test('200 posts go out 32 at a time', async () => {
  const connections = new Set();
  const url = await serve(({ socket }, response) => {
    connections.add(socket);
    response.end();
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const post = postThroughGateway(url);
  expect(await times(200, (socket) => post(socket, '{}'))).toEqual(Array(200).fill(true));
  expect(connections.size).toBeLessThanOrEqual(32);
});
