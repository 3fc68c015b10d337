// A data folder that is damaged, or has no room.
import { cpSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { built } from '../../lambdas/bundles.ts';
import { startServer } from '../../local/server.ts';
import { openSqlite } from '../../local/sqlite/database.ts';
import { apiAt } from '../support/api.ts';
import { scratchFolder } from '../support/process.ts';
import { contentsOf, createUntilRefused, launch, missingOf, newFolder, serve } from './servers.ts';

const PAGE = 4096;
const originals = scratchFolder();
const ids = { stopped: [], killed: [] };

// `stopped` has 300 games in its file. `killed` is what a kill leaves after five more, which are only in the log.
beforeAll(async () => {
  const create = async (data, rounds, atOnce, then) => {
    const { url, close } = await startServer({ data });
    for (let round = 0; round < rounds; round++) {
      const games = await Promise.all(Array.from({ length: atOnce }, () => apiAt(url).create()));
      ids.killed.push(...games.map(({ id }) => id));
    }
    then();
    await close();
  };
  const [stopped, running, killed] = ['stopped', 'running', 'killed'].map((name) => join(originals.folder, name));
  await create(stopped, 10, 30, () => ids.stopped.push(...ids.killed));
  cpSync(stopped, running, { recursive: true });
  await create(running, 5, 1, () => cpSync(running, killed, { recursive: true }));
});
afterAll(originals.remove);

function copyOf(state) {
  const data = newFolder();
  cpSync(join(originals.folder, state), data, { recursive: true });
  return { data, path: (name) => join(data, 'sqlite', name) };
}

const edit = (change) => (file) => {
  const bytes = readFileSync(file);
  change(bytes);
  writeFileSync(file, bytes);
};
const DAMAGE = {
  garbage: edit((bytes) => bytes.fill('garbage')),
  'cut in half': (file) => truncateSync(file, statSync(file).size / 2),
  'cut to one byte': (file) => truncateSync(file, 1),
  empty: (file) => truncateSync(file, 0),
  missing: (file) => rmSync(file),
  // More pages than the log has newer copies of.
  'zeroed in the middle': edit((bytes) => bytes.fill(0, 3 * PAGE, 28 * PAGE)),
  'zeroed in one page': edit((bytes) => bytes.fill(0, 9 * PAGE, 10 * PAGE)),
  'changed in a key': edit((bytes) => {
    // In the row, and in any stale copy of it in a page's free space, but not in the index. The rows stay in order.
    const lastLetter = new RegExp(`(?<=${ids.stopped[7]}hea)d(?=.{12,14}\\{")`, 'gs');
    bytes.write(bytes.toString('latin1').replace(lastLetter, 'e'), 'latin1');
  }),
  'changed in its schema': edit((bytes) =>
    bytes.fill(0xff, bytes.indexOf('item TEXT'), bytes.indexOf('item TEXT') + 2),
  ),
  'changed in one byte': edit((bytes) => bytes.writeUInt8(~bytes[PAGE / 2] & 0xff, PAGE / 2)),
};

test.each([
  ...['garbage', 'cut in half', 'cut to one byte', 'empty', 'missing', 'zeroed in the middle'].flatMap((damage) => [
    ['stopped', 'games.db', damage],
    ['killed', 'games.db', damage],
  ]),
  ['stopped', 'games.db', 'zeroed in one page'],
  ['stopped', 'games.db', 'changed in a key'],
  ['stopped', 'games.db', 'changed in its schema'],
  ['killed', 'games.db-wal', 'garbage'],
  ['killed', 'games.db-wal', 'changed in one byte'],
])("if a %s server's %s is %s, the start fails with one line, and changes nothing", async (state, name, damage) => {
  const { data, path } = copyOf(state);
  DAMAGE[damage](path(name));
  const before = contentsOf(data);
  const { message } = await serve({ data }).catch((error) => error);
  expect(message).toMatch(/^\S+ is (damaged \(.+\)|missing)\. Nothing was deleted\. Restore .*$/);
  expect(message.split(' ')[0]).toBe(path(name));
  expect(contentsOf(data)).toEqual(before);
});

test('a log whose last commit is torn, as by a power cut, loses only that commit', async () => {
  const { data, path } = copyOf('killed');
  edit((bytes) => bytes.fill(0xaa, bytes.length - 100))(path('games.db-wal'));
  expect(await missingOf((await serve({ data })).api, ids.killed.slice(-10))).toEqual(ids.killed.slice(-1));
});

test.each([
  ['another number', 'replace(item, \'"version":1\', \'"version":2\')'],
  ['bytes that are not text', "CAST(x'ff' AS TEXT)"],
  ['nothing', "''"],
])('a value changed to %s is a 500 whose log line names the file, and other games go on', async (_, changed) => {
  const { data, path } = copyOf('stopped');
  const database = openSqlite(path('games.db'));
  expect(database.run(`UPDATE items SET item = ${changed} WHERE pk = ?`, [`game#${ids.stopped[7]}`])).toBe(1);
  database.close();
  const before = contentsOf(data);
  const logged = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => logged.mockRestore());

  // With a clock of its own, the server doesn't note the time in the file.
  const { api, close } = await serve({ data, now: () => Date.now() });
  expect((await api.call('GET', `/v1/games/${ids.stopped[7]}`)).status).toBe(500);
  expect(JSON.parse(logged.mock.calls[0][0]).error.message).toContain(`${path('games.db')} is damaged`);
  expect(await missingOf(api, ids.stopped.slice(0, 10))).toEqual([ids.stopped[7]]);
  await close();
  expect(contentsOf(data)).toEqual(before);
});

test("a newer release's database is left alone", async () => {
  const { data, path } = copyOf('stopped');
  const database = openSqlite(path('games.db'));
  database.exec('PRAGMA data.user_version = 2');
  database.close();
  await expect(serve({ data })).rejects.toThrow(/games\.db was written by a newer release/);
});

test.each(['SIGTERM', 'SIGKILL'])('a full folder refuses with 503, and loses nothing by a %s', async (signal) => {
  const data = newFolder();
  const command = ['sh', '-c', 'ulimit -f 200 && exec "$@"', 'sh', process.execPath, built('bin.js')];
  const full = await launch(['--data', data], { command });
  const { ids, refusals } = await createUntilRefused(full.api, 3);
  expect([refusals, ids.length > 0]).toEqual([['503 unavailable'], true]);
  expect(await missingOf(full.api, ids)).toEqual([]);
  expect(await full.stop(signal)).toBe(signal === 'SIGTERM' ? 0 : null);
  expect(full.output.stderr).toContain('games.db');

  const { api } = await serve({ data });
  expect(await missingOf(api, [...ids, (await api.create()).id])).toEqual([]);
});

test('a killed server starts on a full disk, reads go on, and a folder that it would have to make names the cause', async () => {
  const command = ['sh', '-c', 'ulimit -f 0 && exec "$@"', 'sh', process.execPath, built('bin.js')];
  const { api } = await launch(['--data', copyOf('killed').data], { command });
  expect(await missingOf(api, ids.killed.slice(-10))).toEqual([]);
  expect((await api.call('POST', '/v1/games')).status).toBe(503);
  expect((await launch(['--data', newFolder()], { command })).output.stderr).toMatch(/disk is full. Free some space/);
});

test.each([
  ['a full device', '2>/dev/full'],
  ['a closed pipe', ''],
])('the server outlives log lines that it cannot write to %s', async (_, redirection) => {
  const command = ['sh', '-c', `ulimit -f 0 && exec "$@" ${redirection}`, 'sh', process.execPath, built('bin.js')];
  const { api, stop, child } = await launch(['--data', copyOf('stopped').data], { command });
  child.stderr.destroy();
  for (let count = 0; count < 3; count++) expect((await api.call('POST', '/v1/games')).status).toBe(503);
  expect(await stop()).toBe(0);
});
