import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import { isLoopback } from '../../local/dynamodb/connect.ts';
import { startEngine } from '../../local/dynamodb/engine.ts';
import { listen } from '../../local/listen.ts';
import { apiAt } from '../support/api.ts';
import { through } from '../support/in-process.ts';
import { newUser } from '../support/leagues.ts';
import { scratchFolder, spawnServer } from '../support/process.ts';
import { connectWatcher } from '../support/watcher.ts';

let scratch;
let servers;
beforeEach(() => {
  scratch = scratchFolder();
  servers = [];
});
afterEach(async () => {
  await Promise.all(servers.map(({ stop }) => stop('SIGKILL')));
  scratch.remove();
});

/** Starts the command with no AWS settings but those in `env`. */
async function start(args = [], env = {}) {
  const server = await spawnServer(['--port', '0', ...args], { cwd: scratch.folder, env });
  servers.push(server);
  return { ...server, api: apiAt(server.url) };
}

async function expectOneLine(args, line) {
  const { exited, output } = await start(args);
  expect([await exited, output.stdout, output.stderr.trimEnd().split('\n')]).toEqual([
    1,
    '',
    [expect.stringMatching(line)],
  ]);
}

async function loopbackServer(handler) {
  const running = await listen(createServer(handler), '127.0.0.1', 0);
  onTestFinished(() => running.close().catch(() => {}));
  return running;
}

test.each([20, 3])('Ctrl-C stops it cleanly, and a game of size %i survives the restart', async (size) => {
  const first = await start();
  expect(first.output.stdout).toMatch(/^listening on (http:\/\/127\.0\.0\.1:\d+)\n.*curl .*\1/s);
  const game = await first.api.create({ size });
  await game.play([
    [0, 0],
    [1, 1],
  ]);
  await (await connectWatcher(first.api)).watch(game.id);
  expect([await first.stop('SIGINT'), first.output.stderr]).toEqual([0, '']);

  const again = through((await start()).api, game);
  expect((await again.move(3, 0, 0)).body.code).toBe('cell_taken');
  expect((await again.move(3, 2, 2)).status).toBe(201);
});

test('a port or folder in use gets one line, and the first server carries on', async () => {
  const { url, api } = await start(['--data', 'my games']);
  await expectOneLine(['--port', new URL(url).port], /^Port \d+ is in use/);
  await expectOneLine(['--data', 'my games'], /^The folder my games is in use/);
  expect((await api.create()).created.status).toBe('pending');
});

test.each([
  [['--port', 'abc'], /^--port must be/],
  [['--port', '70000'], /^--port must be/],
  [['--port'], /--port.*See --help/],
  [['--prot', '1'], /--prot.*See --help/],
  [['3001'], /3001.*npm start -- --port/],
  [['--keep-days', '0'], /^--keep-days must be/],
  [['--keep-days', 'ever'], /^--keep-days must be/],
  [['--endpoint', 'localhost:8000'], /^--endpoint must be a URL/],
  [['--operator', 'k'.repeat(40)], /^--operator must be a user's id of 22 characters, and not the key$/m],
  [['--operator', '--port', '0'], /--operator.*See --help/],
  [['--data', 'file'], /^Can't keep games in file/],
])('%j gets one line', async (args, line) => {
  writeFileSync(join(scratch.folder, 'file'), '');
  await expectOneLine(args, line);
});

test.each([
  ['7', 7 * 24 * 3_600_000],
  ['Forever', null],
])('--keep-days %s sets how long a game is kept', async (days, ms) => {
  const { createdAt, expiresAt } = (await (await start(['--keep-days', days])).api.create()).created;
  expect(expiresAt && Date.parse(expiresAt) - Date.parse(createdAt)).toBe(ms);
});

test('--operator takes an id that starts with "-"', async () => {
  let operator = newUser();
  while (!operator.id.startsWith('-')) operator = newUser();
  const { api } = await start(['--operator', operator.id]);
  expect((await api.call('GET', `/v1/users/${operator.id}/games`, { user: operator.key })).status).toBe(200);
});

test('SIGTERM to npx stops the server, though its shell passes nothing on', async () => {
  mkdirSync(join(scratch.folder, 'node_modules/.bin'), { recursive: true });
  const script = `#!/bin/sh\nexec "${process.execPath}" "${built('bin.js')}" "$@"\n`;
  writeFileSync(join(scratch.folder, 'node_modules/.bin/serverless-tictactoe'), script, { mode: 0o755 });
  const command = ['npx', '--offline', 'serverless-tictactoe'];
  const { url, stop } = await spawnServer(['--port', '0'], { command, cwd: scratch.folder });
  await apiAt(url).create();
  // It resolves once every process that shares the output has ended.
  await stop('SIGTERM');
  expect((await start()).url).toBeDefined();
}, 60_000);

test('--help lists the flags', async () => {
  const { exited, output } = await start(['--help']);
  expect([await exited, output.stdout]).toEqual([0, expect.stringMatching(/--port.*--host.*--data.*--endpoint/s)]);
});

test('an endpoint that is closed, silent or not DynamoDB gets one line', async () => {
  const [closed, silent, website] = await Promise.all(
    [undefined, () => {}, (_, response) => response.end('<html>')].map(loopbackServer),
  );
  await closed.close();
  await Promise.all(
    [closed, silent, website].map(({ url }) => expectOneLine(['--endpoint', url], /^No DynamoDB engine answers at/)),
  );
  await expectOneLine(['--endpoint', closed.url.replace('//', '//user:secret@')], /answers at http:\/\/…@127/);
});

test('two servers can start on one new engine at once, and share its games', async () => {
  const engine = await startEngine();
  onTestFinished(engine.close);
  const [one, two] = await Promise.all([start(['--endpoint', engine.url]), start(['--endpoint', engine.url])]);
  const game = await one.api.create();
  await through(two.api, game).play([[0, 0]]);
  expect((await game.move(2, 1, 1)).status).toBe(201);
});

test("the user's AWS settings are never used", async () => {
  const seen = [];
  const spy = await loopbackServer(({ headers }, response) => {
    seen.push(headers.authorization);
    response.end('<html>');
  });
  const env = {
    AWS_ACCESS_KEY_ID: 'AKIAREAL',
    AWS_SECRET_ACCESS_KEY: 'real',
    AWS_ENDPOINT_URL: spy.url,
    AWS_USE_FIPS_ENDPOINT: 'true',
  };
  await (await start([], env)).api.create();
  expect(seen).toEqual([]);
  await start(['--endpoint', spy.url], env);
  expect(seen[0]).toContain('Credential=local/');
});

test.each([
  ['http://localhost:8000', true],
  ['http://127.0.0.2', true],
  ['http://[::1]:8000', true],
  ['http://127.0.0.1.example.com', false],
  ['https://dynamodb.us-east-1.amazonaws.com', false],
])('a table may be created on %s: %s', (endpoint, expected) => expect(isLoopback(endpoint)).toBe(expected));

test("an offer to upgrade to HTTP/2, as Java's client makes, is declined and the request served", async () => {
  const { url } = await start();
  const headers = {
    connection: 'Upgrade, HTTP2-Settings',
    upgrade: 'h2c',
    'http2-settings': 'AAMAAABkAAQCAAAAAAIAAAAA',
  };
  const response = await new Promise((resolve) =>
    request(`${url}/v1/games`, { method: 'POST', headers }, resolve).end('{"size":4}'),
  );
  expect((await json(response)).game.size).toBe(4);
});

test('a caller that hangs up in mid-request stops neither the server nor its engine', async () => {
  const engine = await startEngine();
  onTestFinished(engine.close);
  const { url, api } = await start(['--endpoint', engine.url]);
  for (const { port } of [new URL(url), new URL(engine.url)]) {
    const socket = connect(Number(port), '127.0.0.1').resume();
    socket.end('POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 100\r\n\r\n{');
    await new Promise((resolve) => socket.on('close', resolve));
  }
  expect((await api.create()).created.status).toBe('pending');
});
