// What a restore gives, in a folder and in a table.
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../client/index.ts';
import { built } from '../../lambdas/bundles.ts';
import { backUpTable, restoreTable } from '../../local/backup/table.ts';
import { openLocalTable } from '../../local/dynamodb/connect.ts';
import { startEngine } from '../../local/dynamodb/engine.ts';
import { buildPrevious } from '../../scripts/previous-release.ts';
import { drawnMoves } from '../support/games.ts';
import { through } from '../support/in-process.ts';
import { everyPage, newLeague, newUser, ownedLeague } from '../support/leagues.ts';
import { launch, newFolder, serve } from './servers.ts';

const runWith = (bin, ...args) =>
  promisify(execFile)(process.execPath, [bin, ...args]).then(
    (output) => ({ code: 0, ...output }),
    ({ code, stdout, stderr }) => ({ code, stdout, stderr }),
  );
const run = (...args) => runWith(built('bin.js'), ...args);

async function newEngine() {
  const engine = await startEngine();
  onTestFinished(engine.close);
  return engine.url;
}

/** Each gives the flags of an empty place for games. */
const PLACES = {
  folder: async () => ['--data', newFolder()],
  table: async () => ['--endpoint', await newEngine()],
};

async function restored(file, place, ...flags) {
  const where = await PLACES[place]();
  expect(await run('restore', file, ...where, ...flags)).toMatchObject({ code: 0, stderr: '' });
  return launch(where);
}

describe.each([
  ['folder', 'folder'],
  ['folder', 'table'],
  ['table', 'folder'],
])('from a %s to a %s', (from, to) => {
  test('no version, ETag or result number comes back, even if the backup lacks its game or is restored twice', async () => {
    const where = await PLACES[from]();
    const file = join(newFolder(), 'backup');
    const [red, blue, lateKey, lateLeague] = [newUser(), newUser(), crypto.randomUUID(), crypto.randomUUID()];
    const first = await launch(where);
    const league = newLeague(first.api);
    await league.play(red, blue);
    await league.results();
    const game = await league.start(red, blue);
    const large = await first.api.create({ size: 200 });
    await large.play(drawnMoves(20).slice(0, 70));
    expect((await run('backup', file, ...where)).code).toBe(0);

    async function goOn({ api }, loser) {
      expect((await through(api, large).history()).moves).toHaveLength(70);
      const { body } = await through(api, game).resign(loser);
      await newLeague(api, lateLeague).play(red, blue);
      const results = await newLeague(api, league.key).results();
      expect(results).toMatchObject([
        { number: 1 },
        { game: game.id, winner: 3 - loser, users: [{ before: 1662 }, {}] },
      ]);
      return {
        etag: (await api.call('GET', game.path)).headers.get('etag'),
        numbers: [
          body.version,
          (await api.create({}, lateKey)).created.version,
          results[1].number,
          (await newLeague(api, lateLeague).results())[0].number,
        ],
      };
    }
    const lives = [
      await goOn(first, 1),
      await goOn(await restored(file, to), 2),
      await goOn(await restored(file, to), 1),
    ];
    expect(new Set(lives.map(({ etag }) => etag)).size).toBe(3);
    for (const at of [1, 2]) {
      const rises = lives[at].numbers.map(
        (number, which) => Number.isSafeInteger(number) && number > lives[at - 1].numbers[which],
      );
      expect(rises).toEqual([true, true, true, true]);
    }
  });

  test('the time in the backup is an outage, and the deadline then fires with nobody reading', async () => {
    const where = await PLACES[from]();
    const file = join(newFolder(), 'backup');
    const first = await launch(where);
    const league = newLeague(first.api);
    await league.start(newUser(), newUser(), { turnSeconds: 5 });
    await run('backup', file, ...where);
    await sleep(5000);
    const restoredAt = Date.now();
    const results = newLeague((await restored(file, to)).api, league.key).results;
    await expect.poll(results, { timeout: 30_000, interval: 250 }).toMatchObject([{ unrated: 'outage' }]);
    expect(Date.parse((await results())[0].endedAt)).toBeGreaterThan(restoredAt);
  });
});

test('a watcher and a player follow a restore by themselves', async () => {
  const data = newFolder();
  const file = join(newFolder(), 'backup');
  const first = await serve({ data });
  const seated = await createClient(first.url, { pollMs: 20 }).create();
  await seated.play(0, 0);
  await run('backup', file, '--data', data);
  for (const col of [1, 2]) await seated.play(0, col);
  const games = seated.watch();
  expect((await games.next()).value.moveCount).toBe(3);
  await first.close();
  await run('restore', file, '--data', data);
  await serve({ data, port: Number(new URL(first.url).port) });
  expect((await games.next()).value.moveCount).toBe(1);
  await games.return();
  expect(await seated.play(2, 2)).toMatchObject({ number: 2, player: 2 });
});

test("the previous release's folder, table and backup open whole, and all but the table lose their expiry", async () => {
  const previous = join(buildPrevious(newFolder()), 'dist/bin.js');
  const command = [process.execPath, previous];
  const file = join(newFolder(), 'backup');
  const [folder, table] = [await PLACES.folder(), await PLACES.table()];
  async function fill(where) {
    const old = await launch(where, { command });
    const league = newLeague(old.api);
    const [red, blue] = [newUser('red'), newUser('blue')];
    const games = [await league.play(red, blue), await league.start(red, blue, { size: 100, turnSeconds: 600 })];
    // The previous release lacks two fields, so it is taken to have the values that they must get.
    const gameIn = (api) => async (game) => ({ leagues: [league.id], ...(await through(api, game).read()) });
    const look = async (api) => ({
      games: await Promise.all(games.map(gameIn(api))),
      results: (await newLeague(api, league.key).results()).map((result) => ({ voidedAfter: null, ...result })),
      standings: await newLeague(api, league.key).standings(),
    });
    const etag = (await old.api.call('GET', games[0].path)).headers.get('etag');
    const before = await look(old.api);
    await old.stop();
    const asIf = (changes) => ({ ...before, games: before.games.map((game) => ({ ...game, ...changes })) });
    const status = async (api) => (await api.call('GET', games[0].path, { headers: { 'if-none-match': etag } })).status;
    return { look, asIf, status };
  }

  const inTable = await fill(table);
  expect(await inTable.look((await launch(table)).api)).toEqual(inTable.asIf({}));

  const { look, asIf, status } = await fill(folder);
  expect((await runWith(previous, 'backup', file, ...folder)).code).toBe(0);
  const upgraded = await launch(folder);
  expect([await look(upgraded.api), await status(upgraded.api)]).toEqual([asIf({ expiresAt: null }), 200]);
  await upgraded.stop();
  expect(await look((await launch(folder, { command })).api)).toEqual(asIf({ expiresAt: null }));

  const jumped = { version: expect.any(Number), deadline: expect.toBeOneOf([null, expect.any(String)]) };
  expect(await look((await restored(file, 'folder')).api)).toEqual(asIf({ ...jumped, expiresAt: null }));
  expect(await look((await restored(file, 'folder', '--keep-days', '90')).api)).toEqual(asIf(jumped));
});

describe('a table', () => {
  async function withBackup() {
    const endpoint = await newEngine();
    const file = join(newFolder(), 'backup');
    const { api } = await launch(['--endpoint', endpoint]);
    const games = await Promise.all(Array.from({ length: 60 }, () => api.create()));
    await run('backup', file, '--endpoint', endpoint);
    return { api, endpoint, file, games };
  }

  /** Its client calls `before` ahead of each command. */
  async function hooked(endpoint, before) {
    const dynamo = await openLocalTable(endpoint);
    onTestFinished(dynamo.close);
    dynamo.client.middlewareStack.add((next) => (call) => Promise.resolve(before(call)).then(() => next(call)), {
      step: 'initialize',
    });
    return dynamo;
  }

  test('that has items is refused, and left as it is', async () => {
    const { endpoint, file, games } = await withBackup();
    expect(await run('restore', file, '--endpoint', endpoint)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/has items/),
    });
    expect((await games[0].read()).version).toBe(1);
  });

  test('with an unfinished restore takes only that backup, and gives none', async () => {
    const [{ file, games }, other] = [await withBackup(), await withBackup()];
    const endpoint = await newEngine();
    let writes = 0;
    const failing = await hooked(
      endpoint,
      ({ input }) => input.Item && ++writes > 20 && Promise.reject(new Error('Cut off.')),
    );
    await expect(restoreTable(async () => failing, file, {})).rejects.toThrow('Cut off.');

    expect((await run('restore', other.file, '--endpoint', endpoint)).stderr).toMatch(/has items/);
    expect((await run('backup', other.file, '--endpoint', endpoint)).stderr).toMatch(/is not finished/);
    expect((await run('restore', file, '--endpoint', endpoint)).code).toBe(0);
    const { api } = await launch(['--endpoint', endpoint]);
    for (const game of games) await through(api, game).play([[0, 0]]);
    expect((await run('restore', file, '--endpoint', endpoint)).stderr).toMatch(/has items/);
  });

  test('is read until it stands still, and no file is written if it never does', async () => {
    const { api, endpoint } = await withBackup();
    const folder = newFolder();
    let changes = 2;
    const changing = await hooked(endpoint, () => changes-- > 0 && api.create());
    expect((await backUpTable(changing, join(folder, 'still'))).count).toBe(62);
    changes = Infinity;
    await expect(backUpTable(changing, join(folder, 'moving'))).rejects.toThrow(/kept changing.*point-in-time/);
    expect(readdirSync(folder)).toEqual(['still']);
  });
});

test("an owner's work is restored, and a void and a history go across the jump in numbers", async () => {
  const where = await PLACES.folder();
  const file = join(newFolder(), 'backup');
  const [red, blue, banned] = [newUser(), newUser(), newUser()];
  const first = await ownedLeague((await launch([...where, '--keep-days', '1'])).api);
  for (const guest of [blue, blue, banned]) await first.play(red, guest);
  await first.owner.member(banned, { banned: true });
  const game = await first.start(red, blue);
  await run('backup', file, ...where);

  const league = newLeague((await restored(file, 'table')).api, first.key);
  const own = league.as(first.owner.user);
  expect([await league.me(banned), await own.games()]).toMatchObject([null, [{ id: game.id }]]);
  expect((await own.void(1)).body.voidedAfter).toBe(3);
  await league.play(red, blue);
  const { number } = (await league.results()).at(-1);
  expect((await own.void(number)).body.voidedAfter).toBe(number);
  const pages = await everyPage((after) => own.call('GET', `/results?limit=1&user=${blue.id}${after}`));
  expect(pages.map(({ results }) => results[0].number)).toEqual([number, 2, 1]);
});
