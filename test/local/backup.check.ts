import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import { spawnServer } from '../support/process.ts';
import { contentsOf, launch, missingOf, newFolder } from './servers.ts';

const run = (...args) => spawnSync(process.execPath, [built('bin.js'), ...args], { encoding: 'utf8' });
const oneLine = (text) => ({ status: 1, stdout: '', stderr: expect.stringMatching(new RegExp(`^.*${text}.*\n$`)) });

async function running() {
  const data = newFolder();
  const file = join(newFolder(), "it's a.backup");
  const server = await launch(['--data', data]);
  const ids = [];
  while (ids.length < 5) ids.push((await server.api.create()).id);
  return { ...server, data, file, ids };
}

test('a backup taken while games are made has every game that was confirmed before it', async () => {
  const { api, data, file, ids } = await running();
  const before = [...ids];
  let done;
  const backingUp = spawnServer(['backup', file, '--data', data]).then(async ({ exited }) => {
    done = { status: await exited };
  });
  while (!done) await api.create();
  await backingUp;
  const elsewhere = newFolder();
  expect([done.status, run('restore', file, '--data', elsewhere).status]).toEqual([0, 0]);
  expect(await missingOf((await launch(['--data', elsewhere])).api, before)).toEqual([]);
});

test("a restore waits for the server to stop, replays nothing of a killed one's log, and keeps what it replaces", async () => {
  const { api, data, file, ids, stop } = await running();
  expect(run('backup', file, '--data', data).status).toBe(0);
  const later = (await api.create()).id;
  expect(run('restore', file, '--data', data)).toMatchObject(oneLine('in use by a server'));
  await stop('SIGKILL');
  const log = readFileSync(join(data, 'sqlite/games.db-wal'));
  const [, kept] = run('restore', file, '--data', data).stdout.match(/is in (.*)\.\n/);
  expect(readFileSync(join(kept, 'games.db-wal')).equals(log)).toBe(true);
  expect(await missingOf((await launch(['--data', data])).api, [...ids, later])).toEqual([later]);
});

test("a killed server's folder is backed up with its log, over an older backup but over no other file", async () => {
  const { api, data, file, stop } = await running();
  run('backup', file, '--data', data);
  await api.create();
  await stop('SIGKILL');
  const before = contentsOf(data);
  expect(run('backup', file, '--data', data).stdout).toContain('Items checked: 6.');
  expect(run('backup', join(data, 'sqlite/games.db'), '--data', data)).toMatchObject(oneLine('is not a backup'));
  expect(contentsOf(data)).toEqual(before);
  expect(readdirSync(join(file, '..'))).toHaveLength(1);
});

test.each([
  [
    'changed in one value',
    (bytes) => Buffer.from(bytes.toString('latin1').replace('"version":1', '"version":2'), 'latin1'),
  ],
  ['cut short', (bytes) => bytes.subarray(0, 5000)],
  ['some text', () => 'text '.repeat(200)],
])('a backup that is %s is refused, and changes nothing', async (_, spoil) => {
  const { data, file, stop } = await running();
  await stop();
  run('backup', file, '--data', data);
  writeFileSync(file, spoil(readFileSync(file)));
  const before = contentsOf(data);
  expect(run('restore', file, '--data', data)).toMatchObject(oneLine('a.backup is damaged'));
  expect(contentsOf(data)).toEqual(before);
});

test('a folder with no games, a missing backup and a missing name each get one line', () => {
  const data = join(newFolder(), 'none');
  const file = join(newFolder(), 'file');
  expect(run('backup', file, '--data', data)).toMatchObject(oneLine('There is no'));
  expect(run('restore', file, '--data', data)).toMatchObject(oneLine('is missing'));
  expect(run('backup')).toMatchObject(oneLine('Name one file'));
  expect([data, file].filter(existsSync)).toEqual([]);
});
