// Nothing is deleted unless someone asks, and a league's game is counted even if it is.
import { expect, test } from 'vitest';
import { fromAttributes } from '../../lambdas/store/dynamodb.ts';
import { openDataFolder } from '../../local/sqlite/data-folder.ts';
import { dropUnchosenExpiry } from '../../local/sqlite/expiry.ts';
import { readPages, writeAll } from '../../local/sqlite/rows.ts';
import { linesOf } from '../store/recorded.ts';
import { through } from '../support/in-process.ts';
import { newLeague, newUser } from '../support/leagues.ts';
import { newFolder, serve } from './servers.ts';

const DAY = 86_400_000;
const itemsIn = (database) => [...readPages(database)].flatMap(({ items }) => items);

async function inFolder(data, work) {
  const database = await openDataFolder(data);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

/** A folder with what a released format stored, and a way to serve it so many days later. */
async function released(format) {
  const data = newFolder();
  const games = linesOf(`${format}/games.jsonl`);
  const made = Date.parse(games[0].game.createdAt);
  await inFolder(data, (database) => writeAll(database, linesOf(`${format}/items.jsonl`).map(fromAttributes)));
  return { data, games, made, after: (days, options) => serve({ data, now: () => made + days * DAY, ...options }) };
}

test('by default a game, its result and its standings are there after 100 years', async () => {
  const data = newFolder();
  const first = await serve({ data });
  const league = newLeague(first.api);
  const game = await league.play(newUser(), newUser());
  const before = [await game.read(), await league.results(), await league.standings()];
  await first.close();
  const { api } = await serve({ data, now: () => Date.now() + 36_500 * DAY });
  const later = newLeague(api, league.key);
  expect([await through(api, game).read(), await later.results(), await later.standings()]).toEqual(before);
  expect(before[0].expiresAt).toBe(null);
});

test.each(['format-1', 'format-2', 'format-3'])(
  'the games of a folder in %s lose their expiry, and keep their moves',
  async (format) => {
    const { games, after } = await released(format);
    await (await after(0.0001)).close();
    const { api } = await after(1000);
    for (const { game, moves } of games) {
      const { body } = await api.call('GET', `/v1/games/${game.id}`);
      expect(body).toMatchObject({
        expiresAt: null,
        moveCount: game.moveCount,
        ...(!game.deadline && { version: game.version }),
      });
      const history = (await api.call('GET', `/v1/games/${game.id}/moves`)).body.moves;
      expect(history).toHaveLength(moves?.length ?? game.moveCount);
    }
  },
);

test("a league loses its expiry too, with a batch half finished, and only a pool's and an erasure's items keep theirs", async () => {
  const { data, after } = await released('format-3');
  const [recorded] = linesOf('format-3/league.jsonl');
  await (await after(0.0001)).close();
  const expiring = (await inFolder(data, itemsIn)).filter(({ ttl }) => ttl);
  const isLeftAlone = ({ sk, erased, member }) => sk === 'pool' || erased || member?.includes('"standing":null');
  expect(expiring.filter((item) => !isLeftAlone(item))).toEqual([]);
  expect(expiring.map(({ sk }) => sk)).toContain('pool');

  const { api } = await after(1000);
  const league = newLeague(api, recorded.key);
  expect((await league.results()).slice(0, 4)).toMatchObject(recorded.results);
  expect(await league.standings()).toMatchObject(recorded.standings);
  await api.erase(recorded.users[0]);
  expect((await league.standings()).map(({ name }) => name)).toEqual(['two']);
});

test('what had expired stays expired, and so does what expires in a folder for which an expiry was chosen', async () => {
  const [late, chosen] = [await released('format-3'), await released('format-3')];
  await (await chosen.after(1, { keepDays: 90 })).close();
  await (await chosen.after(2)).close();
  for (const { games, after } of [late, chosen]) {
    expect((await (await after(91)).api.call('GET', `/v1/games/${games[0].game.id}`)).status).toBe(404);
  }
});

test('a migration that stopped after the heads comes to the same end for their pages, however late it goes on', async () => {
  const { data, made } = await released('format-2');
  await inFolder(data, (database) => {
    const before = itemsIn(database);
    dropUnchosenExpiry(database, false, made);
    const pages = (items) => items.filter(({ pk }) => /^(pages|user)#/.test(pk));
    const whole = pages(itemsIn(database));
    writeAll(database, pages(before));
    dropUnchosenExpiry(database, false, made + 1000 * DAY);
    expect([pages(itemsIn(database)), whole.length > 10, whole.some(({ ttl }) => ttl)]).toEqual([whole, true, false]);
  });
});

/** A rated game that was resigned just before it expired, and a server that has since deleted what had expired. */
async function endedAndExpired() {
  const data = newFolder();
  let now = Date.now();
  const start = () => serve({ data, keepDays: 90, now: () => now });
  const [host, guest, key] = [newUser('host'), newUser('guest'), crypto.randomUUID()];
  const first = await start();
  const league = newLeague(first.api);
  const game = await league.invite(host, {}, key);
  await game.join(undefined, guest.key, guest.name);
  await game.play([
    [0, 0],
    [1, 1],
  ]);
  now += 89.9 * DAY;
  await game.resign(2);
  await first.close();
  now += 0.2 * DAY;
  const { api, close } = await start();
  expect((await api.call('GET', game.path)).status).toBe(404);
  return { api, close, data, game, host, key, league: newLeague(api, league.key) };
}

test('a league game that expires before anyone reads the league gets its result', async () => {
  const { league, game } = await endedAndExpired();
  expect(await league.results()).toMatchObject([{ number: 1, game: game.id, winner: 1, unrated: null }]);
});

test('it gets it also if its key makes a new game first', async () => {
  const { api, league, game, key } = await endedAndExpired();
  expect((await api.create({}, key)).id).toBe(game.id);
  expect(await league.results()).toMatchObject([{ number: 1, game: game.id, winner: 1 }]);
});

test.each([false, true])('an erasure reaches it, with a list before: %s', async (lists) => {
  const { api, close, data, league, host } = await endedAndExpired();
  if (lists) expect((await api.list(host.key, '?status=ended')).games).toEqual([]);
  await api.erase(host.key);
  expect(await league.standings()).toMatchObject([{ name: 'guest', lost: 1 }]);
  await close();
  expect(JSON.stringify(await inFolder(data, itemsIn))).not.toMatch(new RegExp(`host|${host.id}`));
});
