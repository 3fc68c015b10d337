import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { CHECKS } from '../../cli/smoke/checks.ts';
import { smoke } from '../../cli/smoke.ts';
import { built } from '../../lambdas/bundles.ts';
import { listen } from '../../local/listen.ts';
import { useServer } from '../support/server.ts';

const KEY = 'open-sesame';
const server = useServer({ layoutFor: undefined, createKeyHash: createHash('sha256').update(KEY).digest('hex') });

/** The server behind a proxy, which answers with `{ status, headers, text }` from `fault(request, forward)`. */
async function planted(fault) {
  const forward = async ({ method, path, headers, body }) => {
    const answer = await fetch(server.url + path, { method, headers, body: body || undefined });
    const { 'content-encoding': _, 'content-length': __, ...rest } = Object.fromEntries(answer.headers);
    return { status: answer.status, headers: rest, text: await answer.text() };
  };
  const proxy = createServer(async (incoming, response) => {
    const body = Buffer.concat(await incoming.toArray()).toString();
    const request = { method: incoming.method, path: incoming.url, headers: incoming.headers, body };
    const { status, headers, text } = await fault(request, (changes) => forward({ ...request, ...changes }));
    response.writeHead(status, headers).end(text);
  });
  const { url, close } = await listen(proxy, '127.0.0.1', 0);
  onTestFinished(close);
  return url;
}

const check = (name, url, more) => CHECKS[name]({ url, createKey: KEY, needsPush: true, patienceMs: 60_000, ...more });
const json = (status, body) => ({
  status,
  headers: { 'content-type': 'application/json' },
  text: JSON.stringify(body),
});
const without =
  (name) =>
  ({ headers: { [name]: _, ...headers } }, forward) =>
    forward({ headers });
const at = (pattern, fault) => (request, forward) => (pattern.test(request.path) ? fault(request, forward) : forward());
const changing = (change) => async (_, forward) => change(await forward());

function caching() {
  const kept = {};
  return ({ method, path }, forward) => {
    if (method !== 'GET') return forward();
    kept[path] ??= forward();
    return kept[path];
  };
}

test('the command passes on the local server, with the create key from its environment', async () => {
  const env = { TICTACTOE_CREATE_KEY: KEY };
  const args = [built('bin.js'), 'smoke', `${server.url}/v1/`, '--push'];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env });
  const lines = [...Object.keys(CHECKS).map((name) => `ok      ${name}`), `${server.url} works.`];
  expect({ stdout, stderr }).toEqual({ stdout: `${lines.join('\n')}\n`, stderr: '' });
});

test('it goes on after a failure, names what failed, and exits with 1', async () => {
  const lines = [];
  expect(await smoke([server.url], (line) => lines.push(line))).toBe(1);
  expect(lines[0]).toBe(
    'FAILED  play: POST /v1/games answered 401, not 201. Put the create key in TICTACTOE_CREATE_KEY.',
  );
  expect(lines).toContain('ok      page');
  expect(lines.at(-1)).toMatch(/^Failed at .*: play, replay, race, .*picture, addresses, push\.$/);
});

test.each([
  ['play', 'a cache', caching(), /^The board that is read back is \[ '\.\.\.'/],
  ['play', 'a lost Authorization', at(/moves/, without('authorization')), /^PUT \/v1\/games\/{id}\/moves\/1 .*proxy/],
  ['play', 'a crashing function', () => json(500, { message: 'Internal Server Error' }), /500.*integrationError/],
  ['play', 'another site', () => ({ status: 201, text: 'Hello' }), /no game\. Is this the base URL/],
  ['play', 'a redirect', () => ({ status: 308, headers: { location: '/new' } }), /redirects to \/new/],
  ['replay', 'a lost Idempotency-Key', without('idempotency-key'), /second game.*Idempotency-Key/],
  [
    'replay',
    'a move that counts twice',
    at(
      /moves/,
      changing((real) => ({ ...real, status: 201 })),
    ),
    /201, not 200/,
  ],
  [
    'race',
    'no condition',
    at(
      /moves\//,
      changing((real) => ({ ...real, status: 201 })),
    ),
    /accepted is 4, not 1/,
  ],
  ['race', 'a lost move', at(/moves$/, () => json(200, { moves: [] })), /^The move that was kept is \[\]/],
  ['large board', 'a forgotten cell', at(/moves\/67/, () => json(201, {})), /moves\/67 answered 201/],
  ['users', 'an empty list', at(/\/me\//, () => json(200, { games: [] })), /not in their list/],
  ['league and erasure', 'no result', at(/results/, () => json(200, { results: [] })), /results.* is \[\]/],
  ['league and erasure', 'no erasure', at(/me$/, () => json(200, { done: true })), /users after their erasure/],
  ['judge and hint', 'a wrong verdict', () => json(200, { verdict: 'B' }), /^The verdict is 'B', not 'A'/],
  ['picture', 'base64', at(/png/, () => ({ status: 200, text: 'iVBORw0KGgo' })), /picture's file is 'VBO'/],
  ['page', 'half a page', changing((real) => ({ ...real, text: real.text.slice(0, 200) })), /not the whole web page/],
  ['push', 'no push stack', at(/live/, () => json(404, {})), /push stack is not deployed/],
  [
    'push',
    'a proxy with no WebSockets',
    at(/live/, () => json(200, { url: `${server.url}/x` })),
    /did not open: .*400/,
  ],
])('%s fails on %s, and says so', async (name, _, fault, message) => {
  await expect(check(name, await planted(fault))).rejects.toThrow(message);
});

/** The server with a mock for its push, which answers a watch, and pushes after the requests that `pushes(path)` picks. */
async function withMockPush(pushes, verifyClient) {
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0, verifyClient });
  onTestFinished(() => sockets.close());
  await once(sockets, 'listening');
  const game = (moveCount) => JSON.stringify({ type: 'game', game: { moveCount } });
  sockets.on('connection', (socket) => socket.on('message', () => socket.send(game(0))));
  return planted(({ path }, forward) => {
    if (pushes(path)) for (const socket of sockets.clients) socket.send(game(2));
    if (path.includes('/moves/')) return json(201, {});
    return path === '/v1/live' ? json(200, { url: `ws://127.0.0.1:${sockets.address().port}` }) : forward();
  });
}

test('push fails where a watch is answered but no move follows, and passes if only the first move is missed', async () => {
  let pushed;
  const url = await withMockPush((path) => path.endsWith(pushed));
  await expect(check('push', url, { patienceMs: 3000 })).rejects.toThrow(/^No move reached the watcher.*fanout/);
  pushed = '/moves/2';
  await check('push', url, { patienceMs: 10_000 });
});

test('without --push, a deployment that has none passes, and says so', async () => {
  const url = await planted(at(/live/, () => json(404, {})));
  expect(await check('push', url, { needsPush: false })).toMatch(/not deployed/);
});

test('a throttled request, and one whose answer was 503 though it was done, are sent again', async () => {
  const faults = [() => json(429, {}), changing(() => json(503, {}))];
  await check('play', await planted((request, forward) => faults.shift()?.(request, forward) ?? forward()));
  await expect(check('page', await planted(() => json(429, {})), { patienceMs: 3000 })).rejects.toThrow(
    /429.*rateLimit/,
  );
});

test('a throttled WebSocket is opened again, until the time is up', async () => {
  let refusals = [429, 503];
  const verifyClient = (_, answer) => answer(refusals.length === 0, refusals.shift());
  const url = await withMockPush((path) => path.includes('/moves/'), verifyClient);
  await check('push', url);
  expect(refusals).toEqual([]);
  refusals = Array(100).fill(429);
  await expect(check('push', url, { patienceMs: 3000 })).rejects.toThrow(/did not open: .*429/);
});

test('under a prefix, the addresses pass only if the proxy names it', async () => {
  const under = (more) =>
    planted(({ path, headers }, forward) => forward({ path: path.slice(4), headers: { ...headers, ...more } }));
  await check('addresses', `${await under({ 'x-forwarded-prefix': '/ttt' })}/ttt`);
  await expect(check('addresses', `${await under({})}/ttt`)).rejects.toThrow(/lacks \/ttt.*X-Forwarded-Prefix/);
});

test('where nothing listens, it says that', async () => {
  const { url, close } = await listen(createServer(), '127.0.0.1', 0);
  await close();
  await expect(check('play', url)).rejects.toThrow(/no whole answer: .*ECONNREFUSED/);
});

test.each([
  [[], /^Give one URL/],
  [['127.0.0.1:3000'], /^Give one URL/],
  [['--pusj'], /^Unknown option '--pusj'/],
])('the arguments %j are refused', (args, message) => expect(smoke(args, () => {})).rejects.toThrow(message));

test('a timeout that is no number is refused', () =>
  expect(smoke([server.url, '--timeout', 'soon'], () => {})).rejects.toThrow(/^--timeout must be/));
