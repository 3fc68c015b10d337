import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { createClient, leagueIdOf, newLeagueKey } from '../../client/index.ts';
import { newUser } from '../support/leagues.ts';
import { useServer } from '../support/server.ts';

const [operator, owner, host, guest] = Array.from({ length: 4 }, () => newUser());
const createKeyHash = createHash('sha256').update('secret').digest('hex');
const server = useServer({ operator: operator.id, createKeyHash });

/** Its lists come one to a page. */
const as = ({ key }, leagueKey) =>
  createClient(server.url, {
    userKey: key,
    leagueKey,
    createKey: 'secret',
    fetch: (url, init) => fetch(url.replace('limit=100', 'limit=1'), init),
  });

async function all(iterator, field) {
  const found = [];
  for await (const each of iterator) found.push(each[field]);
  return found;
}

test('an owner and the operator have a method for each of their routes', async () => {
  const keys = [newLeagueKey(), newLeagueKey()];
  const ids = await Promise.all(keys.map(leagueIdOf));
  const [id] = ids;
  expect(await as(owner, keys).updateLeague(id, { name: 'Club' })).toMatchObject({ name: 'Club', owner: owner.id });
  const games = [];
  for (const _ of keys) {
    server.clock.now++;
    const { game, invite } = await as(host, keys).create({ opponent: 'invite' });
    games.unshift(await as(guest).join(game.id, invite));
  }
  const gameIds = games.map((game) => game.id);
  expect(await all(as(guest, keys[0]).leagueGames(id), 'id')).toEqual(gameIds);
  expect(await all(as(operator).userGames(guest.id), 'id')).toEqual(gameIds);
  for (const game of games) await game.resign();
  expect((await games[0].rematch({ leagueKey: keys.toReversed() })).game.leagues).toEqual(ids);

  expect(await all(as(guest).history(id, { user: guest.id }), 'number')).toEqual([2, 1]);
  expect(await as(owner).voidResult(id, 1)).toMatchObject({ number: 1, voidedAfter: 2 });
  expect(await as(owner).updateMember(id, host.id, { banned: true })).toMatchObject({ banned: true });
  expect((await all(as(owner).members(id), 'banned')).sort()).toEqual([false, true]);
  await as(operator).eraseUser(guest.id);
  expect(await all(as(owner).members(id), 'id')).toEqual([host.id]);
  expect((await as({}).league(id)).voided).toBe(1);
});

test('an empty list of keys names no league, and a list with a hole is refused', async () => {
  expect((await as(host, newLeagueKey()).create({}, { leagueKey: [] })).game.leagues).toEqual([]);
  for (const hole of [undefined, null, '']) {
    await expect(as(host, [newLeagueKey(), hole]).create()).rejects.toMatchObject({ code: 'invalid_request' });
  }
});
