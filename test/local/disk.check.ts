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
import { openLocalTable } from '../../local/dynamodb/connect.ts';
import { spawnEngine } from '../../local/dynamodb/engine.ts';
import { openDataFolder } from '../../local/sqlite/data-folder.ts';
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
