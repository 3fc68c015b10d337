// The slow tests of the data folder. They need `prlimit`, from util-linux, to change a running server's limit.

import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import { onDynamo } from '../../lambdas/store/dynamodb.ts';
import { headKey } from '../../lambdas/store/head.ts';
import { openLocalTable } from '../../local/dynamodb/connect.ts';
import { spawnEngine } from '../../local/dynamodb/engine.ts';
import { EXPIRY_CHOSEN } from '../../local/notes.ts';
import { openDataFolder } from '../../local/sqlite/data-folder.ts';
import { deleteItem, readItem, readPages, writeAll } from '../../local/sqlite/rows.ts';
import { onSqlite } from '../../local/sqlite/table.ts';
import { contentsOf, createUntilRefused, launch, missingOf, newFolder } from './servers.ts';

const limit = ({ child }, bytes) => execFileSync('prlimit', ['--pid', String(child.pid), `--fsize=${bytes}:`]);

test.each([
  { signal: 'SIGTERM', atOnce: 1 },
  { signal: 'SIGKILL', atOnce: 1 },
  { signal: 'SIGKILL', atOnce: 16 },
])('games confirmed $atOnce at once, before and after the disk was full, survive a $signal', async (run) => {
  const data = newFolder();
  const server = await launch(['--data', data]);
  const confirmed = [];
  for (const bytes of [100_000, 0, 3_000_000]) {
    limit(server, bytes);
    const { ids, refusals } = await createUntilRefused(server.api, run.atOnce);
    expect(refusals).toEqual(['503 unavailable']);
    limit(server, 'unlimited');
    confirmed.push(...ids);
    for (let made = 0; made < 100; made++) confirmed.push((await server.api.create()).id);
  }
  await server.stop(run.signal);
  expect(await missingOf((await launch(['--data', data])).api, confirmed)).toEqual([]);
});

test('a server that is stopped with no room to empty its log keeps the log', async () => {
  const data = newFolder();
  const server = await launch(['--data', data]);
  const ids = [];
  while (ids.length < 200) ids.push((await server.api.create()).id);
  limit(server, 22_000);
  expect(await server.stop()).toBe(0);
  expect(await missingOf((await launch(['--data', data])).api, ids)).toEqual([]);
});

test('a stop that has no room to rewrite the file after an erasure says so and fails, and the next stop does it', async () => {
  const data = newFolder();
  const server = await launch(['--data', data]);
  const user = crypto.randomUUID();
  await server.api.create({ name: 'forget-me' }, undefined, user);
  await server.api.erase(user);
  limit(server, 0);
  expect([await server.stop(), server.output.stderr]).toEqual([
    1,
    expect.stringMatching(/^.*erased user's bytes.*\n$/),
  ]);
  expect(await (await launch(['--data', data])).stop()).toBe(0);
  expect(readFileSync(join(data, 'sqlite/games.db')).includes('forget-me')).toBe(false);
});

test('a migration from the previous release that is killed halfway goes on at the next start', async () => {
  const data = newFolder();
  const first = await launch(['--data', data, '--keep-days', '90']);
  const { id } = await first.api.create();
  await first.stop();
  const before = await openDataFolder(data);
  const head = readItem(before, headKey(id));
  const ids = Array.from({ length: 30_000 }, (_, at) => String(at).padStart(22, '0'));
  writeAll(
    before,
    ids.map((each) => ({ ...head, ...headKey(each) })),
  );
  deleteItem(before, EXPIRY_CHOSEN);
  before.close();
  async function expiring() {
    const database = await openDataFolder(data);
    const count = [...readPages(database)].flatMap(({ items }) => items.filter(({ ttl }) => ttl)).length;
    database.close();
    return count;
  }

  const server = spawn(process.execPath, [built('bin.js'), '--port', '0', '--data', data]);
  const logBytes = () => statSync(join(data, 'sqlite/games.db-wal')).size;
  await expect.poll(logBytes, { interval: 2, timeout: 60_000 }).toBeGreaterThan(2_000_000);
  server.kill('SIGKILL');
  await once(server, 'exit');
  expect(await expiring()).toSatisfy((count) => count > 0 && count < ids.length);
  await (await launch(['--data', data])).stop();
  expect(await expiring()).toBe(0);
});

test('whichever bytes of the file are changed, each game reads as it did, or the server says that it is damaged', async () => {
  const original = newFolder();
  const first = await launch(['--data', original]);
  const games = [];
  while (games.length < 30) games.push((await first.api.create()).created);
  await first.stop();
  const bytes = readFileSync(join(original, 'sqlite/games.db'));

  for (let at = 0; at < bytes.length; at += at < 100 ? 11 : 397) {
    const data = newFolder();
    cpSync(original, data, { recursive: true });
    writeFileSync(join(data, 'sqlite/games.db'), Buffer.from(bytes).fill(0xfe, at, at + 2));
    const { url, api, stop, output } = await launch(['--data', data]);
    for (const game of url ? games : []) {
      const { status, body } = await api.call('GET', `/v1/games/${game.id}`);
      if (status !== 500) expect(body, `byte ${at}`).toEqual(game);
    }
    expect(await stop(), `byte ${at}: ${output.stderr}`).toBe(url ? 0 : 1);
    expect(output.stderr, `byte ${at}`).toMatch(
      url ? /^$|games\.db is damaged/ : /^\S+games\.db (is damaged|was written).*\n$/,
    );
  }
});

test('a LevelDB folder of many files is migrated whole, after a start that was killed between two pages', async () => {
  const data = newFolder();
  const old = join(data, 'dynalite');
  const items = Array.from({ length: 4000 }, (_, at) => ({
    pk: `p${at}`,
    sk: 's',
    text: randomBytes(1000).toString('hex'),
  }));
  const engine = await spawnEngine(createRequire(import.meta.url).resolve('dynalite'), old);
  const dynamo = await openLocalTable(engine.url);
  for (const item of items) await onDynamo(dynamo)().put(item);
  await dynamo.close();
  await engine.stop();
  const before = contentsOf(old);

  const server = spawn(process.execPath, [built('bin.js'), '--port', '0', '--data', data]);
  const drafts = join(data, 'sqlite/drafts');
  const draftBytes = () => statSync(join(drafts, readdirSync(drafts)[0], 'games.db')).size;
  await expect.poll(draftBytes, { interval: 2, timeout: 60_000 }).toBeGreaterThan(1_000_000);
  server.kill('SIGKILL');
  await once(server, 'exit');
  expect(readdirSync(join(data, 'sqlite'))).not.toContain('games.db');

  const table = onSqlite(await openDataFolder(data));
  expect(await Promise.all(items.map(table.get))).toEqual(items);
  table.close();
  expect(contentsOf(old)).toEqual(before);
});
