import { createHash, createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import {
  createClient,
  keyFor,
  leagueIdOf,
  leagueKeyFor,
  newLeagueKey,
  newUserKey,
  userIdOf,
  userKeyFor,
} from '../../client/index.ts';
import { idFor } from '../support/leagues.ts';
import { blocks } from '../support/markdown.ts';
import { useServer } from '../support/server.ts';

const createKey = 'open-sesame';
const server = useServer({ createKeyHash: createHash('sha256').update(createKey).digest('hex') });
const connect = (options) => createClient(server.url, { createKey, ...options });

async function all(games) {
  const list = [];
  for await (const game of games) list.push(game);
  return list;
}

test('a user who has only their key finds every game, across pages, and plays on', async () => {
  const userKey = newUserKey();
  const made = [];
  for (const opponent of ['invite', 'bot', 'local']) {
    server.clock.now += 1000;
    made.unshift(await connect({ userKey }).create({ opponent, name: 'Red' }));
  }
  const inTwos = connect({ fetch: (url, init) => fetch(url.replace('limit=100', 'limit=2'), init) });
  const found = await all(inTwos.games({ userKey }));
  expect(JSON.stringify(found)).toBe(JSON.stringify(made));
  await found[1].resign();
  expect((await all(inTwos.games({ userKey, status: 'ended' }))).map(({ id }) => id)).toEqual([made[1].id]);

  const guest = await connect().join(found[2].id, found[2].invite, { userKey: newUserKey(), name: 'Blue' });
  expect(guest.game.users.map(({ name }) => name)).toEqual(['Red', 'Blue']);
  await expect(all(connect().games())).rejects.toMatchObject({ code: 'unauthorized' });
});

test("a backend's key for a name is its HMAC, and a weak secret or no name is refused", async () => {
  const secret = 's'.repeat(32);
  expect(await userKeyFor(secret, 'Tëam')).toBe(createHmac('sha256', secret).update('Tëam').digest('hex'));
  await expect(userKeyFor(secret.slice(1), 'Tëam')).rejects.toThrow('at least 32');
  await expect(userKeyFor(secret, undefined)).rejects.toThrow('The name must be text');
});

test('the create key goes with creates and hints, and with nothing else', async () => {
  const sentWith = [];
  const client = connect({
    fetch(url, init) {
      if (init.headers.authorization?.includes(createKey)) sentWith.push(new URL(url).pathname);
      return fetch(url, init);
    },
  });
  const host = await client.create({ opponent: 'invite' });
  await client.join(host.id, host.invite);
  await host.play(0, 0);
  expect(await client.hint(await client.moves(host.id))).toEqual({ row: 1, col: 1, outlook: 'draw' });
  expect(sentWith).toEqual(['/v1/games', '/v1/hint']);
  await expect(createClient(server.url).create()).rejects.toMatchObject({ code: 'unauthorized' });
});

test("a game's listed moves are an opening, also where they would not fit a body as objects", async () => {
  const moves = Array.from({ length: 900 }, (_, at) => {
    return { number: at + 1, row: Math.floor(at / 31), col: at % 31, player: (at % 2) + 1 };
  });
  expect((await connect().create({ size: 32, moves })).game.opening).toBe(900);
});

test("the picture's address changes with the game, and both addresses answer", async () => {
  const client = connect();
  const seated = await client.create();
  const before = client.pictureUrl(seated.game);
  await seated.resign();
  expect(client.pictureUrl(seated.game)).not.toBe(before);
  expect((await fetch(client.pictureUrl(seated.game))).headers.get('content-type')).toBe('image/png');
  expect(await (await fetch(client.recordUrl(seated))).text()).toContain('GM[4]');
});

test("a league's keys derive from a secret, and differ from a user's of the same name", async () => {
  const secret = 's'.repeat(32);
  const keys = await Promise.all([userKeyFor, leagueKeyFor, keyFor].map((derive) => derive(secret, 'club')));
  // Backends keep nothing but the secret, so these may never change.
  expect(keys).toEqual([
    '6c107a4f8c529972c8344ba3ca6cbf18b948b3762b371db7f9dec4371744fdf4',
    'ac2b3436a008c10d0d08a32474e0366eb1b85aa824e3c06066e5c55281218433',
    '070a775f-c55f-47c1-84e4-54f7905c5791',
  ]);
  expect(await leagueIdOf(keys[1])).toBe(idFor(keys[1], 'league'));
  const first = await connect().create({}, { key: keys[2] });
  const second = await connect().create({}, { key: keys[2] });
  expect(second.id).toBe(first.id);
});

test('a backend reads results and standings across pages, keeps a rematch in the league, and erases', async () => {
  const leagueKey = newLeagueKey();
  const host = newUserKey();
  const guest = newUserKey();
  const inOnes = (url, init) =>
    fetch(url.replace('limit=100', 'limit=1').replace('results?', 'results?limit=1&'), init);
  const client = connect({ leagueKey, fetch: inOnes });
  const id = await leagueIdOf(leagueKey);
  const hosts = await client.create({ opponent: 'invite' }, { userKey: host });
  const guests = await connect().join(hosts.id, hosts.invite, { userKey: guest });
  await hosts.read().then(() => hosts.play(0, 0));
  await guests.read().then(() => guests.play(1, 1));
  await guests.resign();
  const again = await hosts.rematch();
  expect([hosts.game.league, again.game.league]).toEqual([id, id]);
  await again.cancel();

  expect((await all(client.results())).map(({ game }) => game)).toEqual([hosts.id, again.id]);
  expect(await all(connect().results({ leagueKey, after: 1 }))).toMatchObject([{ number: 2, unrated: 'cancelled' }]);
  expect((await all(client.standings(id))).map(({ rating }) => rating)).toEqual([1662, 1338]);
  expect(await client.standing(id, { userKey: guest })).toMatchObject({ rank: 2, lost: 1 });
  await client.erase({ userKey: guest });
  expect(await client.standing(id, { userKey: guest })).toBeNull();
  expect(await all(client.watch(hosts.id))).toMatchObject([{ erased: true }]);
});

test('keys and ids are those of the worked example', async () => {
  const secret = 'a random secret of 32 characters or more';
  const [userKey, leagueKey] = [await userKeyFor(secret, 'account 42'), await leagueKeyFor(secret, 'office')];
  const derived = [
    userKey,
    await userIdOf(userKey),
    leagueKey,
    await leagueIdOf(leagueKey),
    await keyFor(secret, 'message 7'),
  ];
  expect(derived).toEqual(blocks('docs/reference/keys.md', 'text')[0].match(/\S+$/gm).slice(1));
});

const KEY = 'k'.repeat(32);

test.each(['short', '', `${KEY}…`, `${KEY}\n${KEY}`, null, Promise.resolve(KEY)])(
  'the key %j is refused by its name, and nothing is sent',
  async (key) => {
    const sent = [];
    const fetch = async (url) => sent.push(url);
    const refusal = (name) => ({
      code: 'invalid_request',
      transient: false,
      message: expect.stringMatching(`^"${name}" must be`),
    });
    await expect(connect({ fetch, userKey: key }).create()).rejects.toMatchObject(refusal('userKey'));
    await expect(connect({ fetch }).erase({ userKey: key })).rejects.toMatchObject(refusal('userKey'));
    await expect(connect({ fetch, leagueKey: key }).create()).rejects.toMatchObject(refusal('leagueKey'));
    await expect(all(connect({ fetch }).results({ leagueKey: key }))).rejects.toMatchObject(refusal('leagueKey'));
    expect(sent).toEqual([]);
  },
);

test('so is any other secret that no header can carry, but space around a key does no harm', async () => {
  await expect(connect({ createKey: 'open…' }).create()).rejects.toThrow('"createKey"');
  await expect(connect().create({}, { key: '…' })).rejects.toThrow('"key" must be');
  const { id } = await connect({ userKey: `\ufeff${KEY}\r\n` }).create();
  expect(await all(connect({ userKey: KEY }).games())).toMatchObject([{ id }]);
});

test('`request` calls any route, and gives one page of a list', async () => {
  const game = await connect().create({
    moves: [
      [0, 0],
      [1, 1],
      [2, 2],
    ],
  });
  const page = await connect().request('GET /v1/games/{id}/moves', {
    params: { id: game.id },
    query: { after: 1, limit: 1 },
  });
  expect(page).toEqual({ moves: [{ number: 2, row: 1, col: 1, player: 2 }], next: 2 });
});
