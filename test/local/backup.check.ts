import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import { listen } from '../../local/listen.ts';
import { lockFile, openSqlite } from '../../local/sqlite/database.ts';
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

test('a damaged item is named and left out of a backup under another name, and the last whole one stays', async () => {
  const { data, file, ids, stop } = await running();
  run('backup', file, '--data', data);
  const whole = readFileSync(file);
  await stop();
  const database = openSqlite(join(data, 'sqlite/games.db'));
  database.run(`UPDATE items SET item = replace(item, '"version":1', '"version":2') WHERE pk = ?`, [`game#${ids[2]}`]);
  database.close();

  expect(run('backup', file, '--data', data)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`game#${ids[2]}`),
  });
  expect(readFileSync(file).equals(whole)).toBe(true);
  expect(run('restore', `${file}.partial`, '--data', data).status).toBe(0);
  expect(await missingOf((await launch(['--data', data])).api, ids)).toEqual([ids[2]]);
});

test('only its owner can read a backup or a database, even one that everyone could read before', async () => {
  const { data, file, stop } = await running();
  const modes = () =>
    ['sqlite', 'sqlite/games.db', 'sqlite/games.db-wal'].map((name) => statSync(join(data, name)).mode & 0o777);
  run('backup', file, '--data', data);
  expect([statSync(file).mode & 0o777, ...modes()]).toEqual([0o600, 0o700, 0o600, 0o600]);
  await stop();
  chmodSync(join(data, 'sqlite'), 0o755);
  chmodSync(join(data, 'sqlite/games.db'), 0o644);
  await launch(['--data', data]);
  expect(modes()).toEqual([0o700, 0o600, 0o600]);
});

test.runIf(process.getuid() === 0)("what root restores belongs to the folder's owner", async () => {
  const { data, file } = await running();
  run('backup', file, '--data', data);
  const theirs = newFolder();
  chownSync(theirs, 1234, 5678);
  for (const _ of ['into an empty folder', 'over a database']) run('restore', file, '--data', theirs);
  const owners = readdirSync(theirs, { recursive: true }).map((name) => statSync(join(theirs, name)));
  expect(new Set(owners.map(({ uid, gid }) => `${uid}:${gid}`))).toEqual(new Set(['1234:5678']));
});

test('a start and a restore during a backup say that it is a backup', async () => {
  const { data, file, stop } = await running();
  await stop();
  run('backup', file, '--data', data);
  onTestFinished(lockFile(join(data, 'sqlite/lock'), 'shared').close);
  expect(run('--port', '0', '--data', data)).toMatchObject(oneLine('is being backed up'));
  expect(run('restore', file, '--data', data)).toMatchObject(oneLine('is being backed up'));
});

test('an interrupted backup removes its draft, and that of a killed one goes with the next backup', async () => {
  const { data, file } = await running();
  const folder = join(file, '..');
  const drafts = () => readdirSync(folder).filter((name) => name.startsWith('.draft-'));
  // An engine that has the table, and never answers a scan.
  const engine = createServer(
    ({ headers }, response) => /Describe/.test(headers['x-amz-target']) && response.end('{}'),
  );
  const { url, close } = await listen(engine, '127.0.0.1', 0, 0);
  onTestFinished(close);
  async function interrupt(signal) {
    const child = spawn(process.execPath, [built('bin.js'), 'backup', file, '--endpoint', url]);
    await once(engine, 'request');
    await once(engine, 'request');
    child.kill(signal);
    await once(child, 'exit');
    return drafts().length;
  }
  expect([await interrupt('SIGINT'), await interrupt('SIGKILL')]).toEqual([0, 1]);
  run('backup', file, '--data', data);
  expect(drafts()).toEqual([]);
});

test("a start removes a killed restore's draft, but not one in use, nor a folder that only has such a name", async () => {
  const { data, stop } = await running();
  await stop();
  const files = { '.draft-killed': 'games.db', '.draft-in0use': 'games.db', '.draft-letter': 'letter.txt' };
  for (const [name, file] of Object.entries(files)) {
    mkdirSync(join(data, 'sqlite', name));
    writeFileSync(join(data, 'sqlite', name, file), '');
  }
  onTestFinished(lockFile(join(data, 'sqlite/.draft-in0use/lock'), 'exclusive').close);
  await launch(['--data', data]);
  expect(readdirSync(join(data, 'sqlite')).filter((name) => name in files)).toEqual(['.draft-in0use', '.draft-letter']);
});
