// `serverless-tictactoe/server`, as an app's tests use it.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { startEngine } from '../../local/dynamodb/engine.ts';
import { startServer } from '../../local/index.ts';
import { through } from '../support/in-process.ts';
import { missingOf, newFolder, serve } from './servers.ts';

/** It leaves its WebSocket open, and prints what it finds changed once nothing is left to do. */
const HOST = `
  import { once } from 'node:events';
  import { createRequire } from 'node:module';
  import { WebSocket } from 'ws';
  const state = () => JSON.stringify([process.env, process.listeners('SIGINT'), process.listeners('SIGTERM')]);
  const before = state();
  const { startServer } = await import('serverless-tictactoe/server');
  const { createClient } = await import('serverless-tictactoe/client');
  const { url, close } = await startServer(JSON.parse(process.argv[1]));
  const game = await createClient(url).create();
  const socket = new WebSocket((await (await fetch(url + '/v1/live')).json()).url);
  await once(socket, 'open');
  socket.send(JSON.stringify({ action: 'watch', game: game.id }));
  await once(socket, 'message');
  const [[pushed]] = await Promise.all([once(socket, 'message'), game.play(1, 1)]);
  await Promise.all([close(), close()]);
  await close();
  console.log(JSON.stringify({
    pushed: JSON.parse(pushed).game.moveCount,
    untouched: state() === before,
    loaded: Object.keys(createRequire(process.cwd() + '/').cache).filter((path) => /node_modules.(dynalite|.*level)/.test(path)),
  }));`;

test.each(['memory', 'data', 'endpoint'])('a process that plays and watches in %s ends by itself', async (kept) => {
  const options = kept === 'data' ? { data: newFolder() } : {};
  if (kept === 'endpoint') {
    const engine = await startEngine();
    onTestFinished(engine.close);
    options.endpoint = engine.url;
  }
  const args = ['--input-type=module', '--eval', HOST, JSON.stringify(options)];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env: {}, timeout: 60_000 });
  expect([JSON.parse(stdout), stderr]).toEqual([{ pushed: 1, untouched: true, loaded: [] }, '']);
});

test('each server in memory has its own games and its own clock', async () => {
  let time = Date.parse('2040-01-01T00:00:00Z');
  const one = await serve({ now: () => time });
  const two = await serve();
  const game = await one.api.create({ turnSeconds: 60 });
  expect(await missingOf(two.api, [game.id])).toEqual([game.id]);
  time += 61_000;
  expect(await game.read()).toMatchObject({ createdAt: '2040-01-01T00:00:00.000Z', endedBy: 'timeout' });
});

test('whichever close resolves, the port and the folder are free', async () => {
  const data = newFolder();
  const first = await serve({ data });
  const game = await first.api.create();
  first.close();
  await first.close();
  await through((await serve({ data, port: Number(new URL(first.url).port) })).api, game).play([[0, 0]]);
});

test('a start that fails lets go of its folder', async () => {
  const data = newFolder();
  await expect(serve({ data, port: Number(new URL((await serve()).url).port) })).rejects.toThrow(/^Port \d+ is in use/);
  await serve({ data });
});

test("a game that has expired by the server's clock is deleted at the next start", async () => {
  const data = newFolder();
  const first = await serve({ data, keepDays: 90 });
  const game = await first.api.create();
  await first.close();
  const missingAfter = async (seconds) => {
    await (await serve({ data, now: () => Date.parse(game.created.expiresAt) + seconds * 1000 })).close();
    const { api, close } = await serve({ data });
    return missingOf(api, [game.id]).finally(close);
  };
  expect([await missingAfter(60), await missingAfter(3600)]).toEqual([[], [game.id]]);
});

test.each([
  [3000, /^The options must be an object/],
  [{ prot: 1 }, /^There is no option "prot"/],
  [{ port: '3000' }, /^port must be a number from 0 to 65535, not "3000"/],
  [{ port: 1.5 }, /^port must be/],
  [{ host: '' }, /^host must be an address/],
  [{ data: '' }, /^data must be a folder/],
  [{ endpoint: 'localhost:8000' }, /^endpoint must be a URL/],
  [{ endpoint: 'http://127.0.0.1:1', data: 'games' }, /^Give data or endpoint/],
  [{ now: 5 }, /^now must be a function/],
  [{ now: () => new Date() }, /^now must be a function that gives whole epoch milliseconds/],
])('the options %j are refused', (options, message) => expect(startServer(options)).rejects.toThrow(message));
