// The guide to hosting, with its files in a scratch folder and its ports on loopback. It needs nginx, openssl and systemd-analyze.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { request } from 'node:https';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { built } from '../../lambdas/bundles.ts';
import { listen } from '../../local/listen.ts';
import { apiAt } from '../support/api.ts';
import { blocks } from '../support/markdown.ts';
import { scratchFolder, spawnServer } from '../support/process.ts';

const PAGE = 'docs/guides/host.md';
const { folder, remove } = scratchFolder();
const certificate = join(folder, 'etc/letsencrypt/live/games.example.com/fullchain.pem');
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin`, NODE_EXTRA_CA_CERTS: certificate };
const run = async (script, more) =>
  (await promisify(execFile)('sh', ['-ec', script], { env: { ...env, ...more }, cwd: folder })).stdout;

let ports;
let server;
let nginx;
let key;

const here = (text) =>
  text
    .replace(/(?<=[\s=>])\/(etc|opt|var)\//g, `${folder}/$1/`)
    .replaceAll('https://games.example.com', `https://127.0.0.1:${ports.proxy}`)
    .replace('listen 443', `listen 127.0.0.1:${ports.proxy}`)
    .replace(/\b3000\b/g, ports.server);
const lineWith = (text) =>
  here(`\n${blocks(PAGE, 'sh root').join('')}`)
    .split('\n')
    .find((line) => line.includes(text));
const unit = (name) => join(folder, 'etc/systemd/system', name);
const commandOf = (name) => readFileSync(unit(name), 'utf8').match(/^ExecStart=(.*)/m)[1];

beforeAll(async () => {
  const taken = await Promise.all([0, 1].map(() => listen(createServer(), '127.0.0.1', 0)));
  ports = { server: new URL(taken[0].url).port, proxy: new URL(taken[1].url).port };
  await Promise.all(taken.map(({ close }) => close()));
  for (const text of [...blocks(PAGE, 'ini'), ...blocks(PAGE, 'nginx')].map(here)) {
    const [, path] = text.match(/^# (\S+)/);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  for (const path of ['opt/tictactoe/node_modules/.bin', 'var/backups/tictactoe'])
    mkdirSync(join(folder, path), { recursive: true });
  symlinkSync(built('bin.js'), join(folder, 'opt/tictactoe/node_modules/.bin/serverless-tictactoe'));
  mkdirSync(dirname(certificate), { recursive: true });
  await run(`cd ${dirname(certificate)}; openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem \
    -subj /CN=games.example.com -addext subjectAltName=IP:127.0.0.1`);

  key = (await run(here(blocks(PAGE, 'sh root').find((block) => block.startsWith('KEY='))))).trim();
  const service = `. ${folder}/etc/tictactoe.env; exec ${commandOf('tictactoe.service')}`;
  server = await spawnServer([], { command: ['sh', '-c', service], env });

  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  const main = `daemon off; master_process off; pid nginx.pid; events {} http { ${temporary.join(' ')} access_log off; include etc/nginx/conf.d/*; }`;
  writeFileSync(join(folder, 'nginx.conf'), main);
  nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { env, stdio: 'inherit' });
  while (!existsSync(join(folder, 'nginx.pid')) && nginx.exitCode === null) await sleep(50);
});

afterAll(async () => {
  if (nginx?.kill()) await once(nginx, 'exit');
  await server?.stop();
  remove();
});

const statusOf = (method, path, localAddress) =>
  new Promise((resolve, reject) => {
    const options = { method, localAddress, ca: readFileSync(certificate), agent: false };
    request(`https://127.0.0.1:${ports.proxy}${path}`, options, (answer) => resolve(answer.resume().statusCode))
      .on('error', reject)
      .end();
  });

test('the smoke test passes through the proxy, with TLS, the create key and push', async () => {
  const printed = await run(lineWith(' smoke '), { KEY: key }).catch(({ stdout }) => expect.unreachable(stdout));
  expect(printed).toMatch(/^ok +push$/m);
  expect(await statusOf('POST', '/v1/games', '127.0.0.2')).toBe(401);
});

test('the health check answers', async () => {
  expect(JSON.parse(await run(lineWith('curl '), { CURL_CA_BUNDLE: certificate, no_proxy: '*' })).standings).toEqual(
    [],
  );
});

test('a caller who floods gets 429, and another is served meanwhile', async () => {
  const flood = await Promise.all(Array.from({ length: 150 }, () => statusOf('POST', '/v1/judge', '127.0.0.3')));
  expect([flood.includes(429), await statusOf('POST', '/v1/judge', '127.0.0.4')]).toEqual([true, 400]);
});

test('systemd finds no fault in the units, and the nightly command writes a backup', async () => {
  const names = ['tictactoe.service', 'tictactoe-backup.service', 'tictactoe-backup.timer'];
  expect(await run(`systemd-analyze verify ${names.map(unit).join(' ')} 2>&1`)).not.toContain('tictactoe');
  expect(await run(commandOf('tictactoe-backup.service'))).toMatch(/^Wrote .*games\.backup\. Items checked: \d+/);
});

test("a watcher of a game that is quiet for longer than nginx's minute still gets its move", async () => {
  const api = apiAt(server.url);
  const game = api.gameOf((await api.call('POST', '/v1/games', { token: key })).body);
  const socket = new WebSocket(`wss://127.0.0.1:${ports.proxy}/v1/live`, { ca: readFileSync(certificate) });
  await once(socket, 'open');
  socket.send(JSON.stringify({ action: 'watch', game: game.id }));
  await once(socket, 'message');
  await sleep(63_000);
  expect(socket.readyState).toBe(WebSocket.OPEN);
  const [[message]] = await Promise.all([once(socket, 'message'), game.play([[0, 0]])]);
  expect(JSON.parse(message).game.moveCount).toBe(1);
  socket.terminate();
});
