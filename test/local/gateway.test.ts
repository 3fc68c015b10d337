// Bodies that are too large or too slow, and stopping, as a raw socket sees them.

import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { gamesFunction } from '../../lambdas/entry/games-function.ts';
import { LARGE_BODIES } from '../../local/gateway/body.ts';
import { createGateway } from '../../local/gateway/http.ts';
import { listen } from '../../local/listen.ts';
import { payloadFor } from '../support/payload.ts';
import { launch, missingOf, newFolder, serve } from './servers.ts';

const KIB = 1024;
const MIB = 1024 * KIB;

async function dial(url) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  onTestFinished(() => socket.destroy());
  let received = '';
  socket.on('data', (chunk) => {
    received += chunk;
  });
  await once(socket, 'connect');
  return {
    socket,
    /** Everything that was received, once the server has closed the connection. */
    ended: new Promise((resolve) => socket.on('close', () => resolve(received))),
    head: (line, ...headers) => socket.write([`${line} HTTP/1.1`, 'Host: x', ...headers, '', ''].join('\r\n')),
    async until(pattern) {
      while (!pattern.test(received)) await once(socket, 'data');
      return received;
    },
  };
}

const ANSWER = /\r\n\r\n\{.*\}$/s;
const bodyOf = (answer) => JSON.parse(answer.split('\r\n\r\n').at(-1));

test.each([
  ['POST /v1/games', 16 * KIB + 1, 413, { code: 'too_large' }],
  ['PUT /v1/games/x/moves/1', 10 * MIB, 413, { code: 'too_large' }],
  ['GET /v1/live', MIB, 413, { code: 'too_large' }],
  ['POST /v1/judge', 4 * MIB + 1, 413, { code: 'too_large' }],
  ['POST /v1/judge', 10 * MIB + 1, 413, { message: 'Request Entity Too Large' }],
  ['POST /nowhere', MIB, 404, { message: 'Not Found' }],
])('%s that declares %i bytes gets %i without being asked for any', async (line, length, status, body) => {
  const { url } = await serve();
  for (const expectation of [[], ['Expect: 100-continue']]) {
    const caller = await dial(url);
    caller.head(line, `Content-Length: ${length}`, ...expectation);
    const answer = await caller.until(ANSWER);
    expect(answer).toMatch(new RegExp(`^HTTP/1.1 ${status} .*access-control-allow-origin: \\*`, 's'));
    expect(bodyOf(answer)).toMatchObject(body);
  }
});

test("the gateway's refusal is the function's", async () => {
  const body = Buffer.alloc(16 * KIB + 1, ' ');
  const event = payloadFor({ method: 'POST', target: '/v1/games', headers: {}, body });
  const expected = await gamesFunction({ report() {} })(event);
  const { status, text, headers } = await (await serve()).api.call('POST', '/v1/games', { body });
  expect([status, text]).toEqual([expected.statusCode, expected.body]);
  expect(Object.fromEntries(headers)).toMatchObject(expected.headers);
});

test("a chunked body is taken up to the route's limit, and refused at the next byte, before its end", async () => {
  const caller = await dial((await serve()).url);
  const full = `4000\r\n${' '.repeat(16 * KIB)}\r\n`;
  caller.head('POST /v1/games', 'Transfer-Encoding: chunked');
  caller.socket.write(`${full}0\r\n\r\n`);
  expect(await caller.until(ANSWER)).toMatch(/^HTTP\/1.1 201/);
  caller.head('POST /v1/games', 'Transfer-Encoding: chunked');
  caller.socket.write(`${full}1\r\n \r\n`);
  expect(bodyOf(await caller.until(/too_large.*\}$/)).status).toBe(413);
});

test('a sender that reads only after writing its whole body still gets the refusal', async () => {
  const caller = await dial((await serve()).url);
  caller.socket.pause();
  caller.head('POST /v1/games', `Content-Length: ${10 * MIB}`);
  expect(await new Promise((resolve) => caller.socket.write(Buffer.alloc(10 * MIB), resolve))).toBeFalsy();
  caller.socket.resume();
  expect(bodyOf(await caller.ended).code).toBe('too_large');
});

test('a body that stalls gets 408, and one that was refused is not waited for for ever', async () => {
  const { url, close } = await listen(createGateway({ games: expect.unreachable }, 300), '127.0.0.1', 0);
  onTestFinished(close);
  const stalled = await dial(url);
  const refused = await dial(url);
  stalled.head('POST /v1/games', 'Content-Length: 100');
  stalled.socket.write('{');
  refused.head('POST /v1/games', `Content-Length: ${MIB}`);
  expect(await stalled.ended).toMatch(/^HTTP\/1.1 408/);
  expect(bodyOf(await refused.ended).code).toBe('too_large');
});

test('closing waits for the request under way, and for no other connection', async () => {
  const answers = [];
  const games = () => new Promise((resolve) => answers.push(resolve));
  const gateway = createGateway({ games }, 3_600_000);
  gateway.keepAliveTimeout = 3_600_000;
  const { url, close } = await listen(gateway, '127.0.0.1', 0, 3_600_000);
  const silent = await dial(url);
  const idle = await dial(url);
  const refused = await dial(url);
  const busy = await dial(url);
  idle.head('GET /nowhere');
  refused.head('POST /v1/games', `Content-Length: ${MIB}`);
  busy.head('POST /v1/games');
  await Promise.all([idle.until(ANSWER), refused.until(ANSWER), expect.poll(() => answers).toHaveLength(1)]);

  const closed = close();
  await Promise.all([silent.ended, idle.ended, refused.ended]);
  answers[0]({ statusCode: 201, body: '{}' });
  expect(await busy.ended).toMatch(/^HTTP\/1.1 201.*connection: close.*\{\}$/s);
  await closed;
});

test('a request that was told to continue before SIGTERM is answered, and its game is kept', async () => {
  const data = newFolder();
  const server = await launch(['--data', data]);
  const silent = await dial(server.url);
  const caller = await dial(server.url);
  caller.head('POST /v1/games', 'Content-Length: 2', 'Expect: 100-continue');
  await caller.until(/^HTTP\/1.1 100 Continue/);
  server.stop();
  await silent.ended;
  server.stop();
  caller.socket.write('{}');
  const { game } = bodyOf(await caller.ended);
  expect([await server.exited, server.output.stderr]).toEqual([0, '']);
  expect(await missingOf((await serve({ data })).api, [game.id])).toEqual([]);
});

test('a large body waits while others fill the room, which holds up no small one, and is judged when one has gone', async () => {
  const { url, api } = await serve();
  const holders = await Promise.all(Array.from({ length: LARGE_BODIES }, () => dial(url)));
  for (const { head, socket } of holders) {
    head('POST /v1/judge', `Content-Length: ${4 * MIB}`);
    await new Promise((resolve) => socket.write(' '.repeat(4 * MIB - 1), resolve));
  }
  const judge = (spaces) => api.call('POST', '/v1/judge', { body: `{"moves":[[0,0]${' '.repeat(spaces)}]}` });
  await judge(0);
  const answered = [];
  const large = [20 * KIB, MIB].map((spaces) => judge(spaces).then(({ body }) => answered.push(body.verdict)));
  for (let count = 0; count < 20; count++) expect((await judge(KIB)).status).toBe(200);
  expect(answered).toEqual([]);
  holders[0].socket.destroy();
  await Promise.all(large);
  expect(answered).toEqual(['Pending', 'Pending']);
});

test('an idle connection is kept for longer than the two minutes of a proxy', async () => {
  const { headers } = await (await serve()).api.call('GET', '/v1/live');
  expect(Number(headers.get('keep-alive').match(/timeout=(\d+)/)[1])).toBeGreaterThan(120);
});
