// test/store/released-folder was written by release 1.0, over two starts, so that it has both a table file and a log.
// games.jsonl has what the players were given. Never record them again.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import { openLocalTable } from '../../local/dynamodb/connect.ts';
import { spawnEngine } from '../../local/dynamodb/engine.ts';
import { through } from '../support/in-process.ts';
import { contentsOf, newFolder, serve } from './servers.ts';

const FIXTURE = 'test/store/released-folder';
const RECORDED = readFileSync(`${FIXTURE}/games.jsonl`, 'utf8').trim().split('\n').map(JSON.parse);
const NOW = Date.parse(RECORDED[0].game.createdAt) + 60_000;

function releasedFolder() {
  const data = newFolder();
  const old = join(data, 'dynalite');
  cpSync(`${FIXTURE}/dynalite`, old, { recursive: true });
  return { data, old, start: () => serve({ data, now: () => NOW }) };
}

const gameAt = (api, { game, tokens }) => through(api, { created: game, tokens });

async function expectEveryGame(api) {
  for (const recorded of RECORDED) {
    const { moves, next, winner } = recorded;
    const game = gameAt(api, recorded);
    expect(await game.read()).toMatchObject({ ...recorded.game, expiresAt: null });
    expect((await game.history()).moves.map(({ row, col }) => [row, col])).toEqual(moves);
    expect((await game.move(moves.length + 1, ...moves[0])).body.code).toBe('cell_taken');
    expect(await game.move(moves.length + 1, ...next)).toMatchObject({ status: 201, body: { winner } });
  }
}

test('every game goes on with its tokens, the old files stay as they were, and they are read only once', async () => {
  const { data, old, start } = releasedFolder();
  const first = await start();
  await expectEveryGame(first.api);
  await first.close();
  expect(contentsOf(old)).toEqual(contentsOf(`${FIXTURE}/dynalite`));

  const second = await start();
  expect((await gameAt(second.api, RECORDED[0]).read()).status).toBe('won');
  await second.close();
  rmSync(join(data, 'sqlite/games.db'));
  await expect(start()).rejects.toThrow(/games\.db is missing/);
});

/** Starts the built server, which kills itself just before it first makes this call on this file. */
const DYING = `
  import fs from 'node:fs/promises';
  import { syncBuiltinESMExports } from 'node:module';
  const [, server, data, call, file] = process.argv;
  const original = fs[call];
  fs[call] = (path, ...rest) => (String(path).endsWith(file) ? process.kill(process.pid, 'SIGKILL') : original(path, ...rest));
  syncBuiltinESMExports();
  await (await (await import(server)).startServer({ data, now: () => ${NOW} })).close();`;

test.each([
  ['with half the old files copied', 'copyFile', '.log', false],
  ['with the items in the draft', 'readFile', 'LOG', false],
  ['just after the draft took its name', 'writeFile', 'created', true],
])('a start that is killed %s loses nothing', async (_, call, file, isNamed) => {
  const { data, old, start } = releasedFolder();
  const args = ['--input-type=module', '--eval', DYING, pathToFileURL(built('server.js')), data, call, file];
  expect(await once(spawn(process.execPath, args), 'exit')).toEqual([null, 'SIGKILL']);
  expect(existsSync(join(data, 'sqlite/games.db'))).toBe(isNamed);

  await expectEveryGame((await start()).api);
  expect(contentsOf(old)).toEqual(contentsOf(`${FIXTURE}/dynalite`));
  expect(readdirSync(join(data, 'sqlite'))).not.toContain('drafts');
});

test('a folder that LevelDB still has open is in use, and is migrated once it is free', async () => {
  const { old, start } = releasedFolder();
  const engine = await spawnEngine(createRequire(import.meta.url).resolve('dynalite'), old);
  onTestFinished(engine.stop);
  await (await openLocalTable(engine.url, { create: false })).close();
  await expect(start()).rejects.toThrow(/^The folder .* is in use by another server/);
  await engine.stop();
  await expectEveryGame((await start()).api);
});

const overwrite = (from, to) => (file) => writeFileSync(file, readFileSync(file).fill('garbage', from, to));

test.each([
  ['CURRENT', 'missing', rmSync],
  ['000006.log', 'missing', rmSync],
  ['000005.ldb', 'missing', rmSync],
  ['000006.log', 'damaged in the middle', overwrite(4000, 4010)],
  ['000006.log', 'zeroed at its start', (file) => writeFileSync(file, readFileSync(file).fill(0, 0, 4096))],
  ['000005.ldb', 'damaged in the middle', overwrite(5000, 9000)],
  [
    '000005.ldb',
    'changed so that LevelDB skips items',
    (file) => writeFileSync(file, readFileSync(file).fill(0xfe, 10_001, 10_003)),
  ],
  ['000005.ldb', 'cut short', (file) => truncateSync(file, 10_000)],
  ['MANIFEST-000004', 'garbage', overwrite()],
])('if %s is %s, the start fails with one line, and migrates nothing', async (name, _, damage) => {
  const { data, old, start } = releasedFolder();
  damage(join(old, name));
  const before = contentsOf(old);
  await expect(start()).rejects.toThrow(/^Can't migrate the games in \S+dynalite, which may be damaged \(.+\)\. .*$/);
  expect(contentsOf(old)).toEqual(before);
  expect(Object.keys(contentsOf(join(data, 'sqlite'))).sort()).toEqual(['.gitignore', 'lock']);
});
