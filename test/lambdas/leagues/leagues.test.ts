import { describe, expect, test } from 'vitest';
import { asAnswered, standingsFrom } from '../../support/glicko.ts';
import { newLeague, newUser, TWO_MOVES } from '../../support/leagues.ts';
import { seeded } from '../../support/random.ts';
import { STORES, useServer } from '../../support/server.ts';

const DAY = 24 * 60 * 60 * 1000;

describe.each(STORES)('on $on', ({ onDynalite }) => {
  const server = useServer({ onDynalite, keepDays: 10 });
  const [ada, ben, cy] = ['Ada', 'Ben', 'Cy'].map(newUser);
  const open = () => newLeague(server.api);
  const iso = (time) => new Date(time).toISOString();

  test('a league with no games is empty, and its id is not the user id of the same key', async () => {
    const league = newLeague(server.api, ada.key);
    expect(await server.api.results(ada.key)).toEqual({ league: { id: league.id }, results: [], next: null });
    expect(await server.api.standings(league.id, '', ada.key)).toEqual({ standings: [], me: null, next: null });
    expect(league.id).not.toBe(ada.id);
  });

  test('a win between two newcomers is one result and two standings', async () => {
    const league = open();
    const game = await league.play(ada, ben);
    const member = expect.any(String);
    expect(game.created.league).toBe(league.id);
    expect(await league.results()).toEqual([
      {
        ...{ number: 1, game: game.id, winner: 1, endedBy: 'resignation', moveCount: 2, unrated: null },
        voidedAfter: null,
        endedAt: iso(server.clock.now),
        users: [
          { player: 1, member, id: ada.id, name: 'Ada', before: 1500, after: 1662 },
          { player: 2, member, id: ben.id, name: 'Ben', before: 1500, after: 1338 },
        ],
      },
    ]);
    const both = { deviation: 290, provisional: true, drawn: 0 };
    const table = [
      { ...both, rank: 1, id: ada.id, name: 'Ada', rating: 1662, change: 162, won: 1, lost: 0, streak: 1 },
      { ...both, rank: 2, id: ben.id, name: 'Ben', rating: 1338, change: -162, won: 0, lost: 1, streak: 0 },
    ];
    expect(await server.api.standings(league.id, '', ben.key)).toEqual({ standings: table, me: table[1], next: null });
    expect([await league.me(cy), await open().results()]).toEqual([null, []]);
  });

  test('games that are not rated say why, and put nobody in the standings', async () => {
    const league = open();
    await (await league.invite(ada)).cancel(1);
    await (await league.invite(ada, { opponent: 'bot' })).resign(1);
    await league.play(ada, {});
    await league.play(ada, ada);
    const short = await league.invite(ada, { moves: TWO_MOVES });
    await short.join(undefined, ben.key);
    await short.move(3, 2, 2);
    await short.resign(2);
    const results = await league.results();
    expect(results.map(({ unrated, users }) => [unrated, users.length])).toEqual([
      ['cancelled', 1],
      ['not_two_users', 1],
      ['not_two_users', 1],
      ['not_two_users', 2],
      ['too_short', 2],
    ]);
    expect(results.flatMap(({ users }) => users.flatMap(({ before, after }) => before ?? after ?? []))).toEqual([]);
    expect([await league.standings(), await league.me(ada)]).toEqual([[], null]);
  });

  test('a bot that wins in the create makes a result', async () => {
    const league = open();
    const moves = [...TWO_MOVES, [0, 1], [2, 2]];
    const game = await league.invite(ada, { opponent: 'bot', level: 'best', player: 2, moves });
    expect(await league.results()).toMatchObject([{ game: game.id, winner: 1, endedBy: 'line', moveCount: 5 }]);
  });

  test('a loss on time and a lapsed wait end at their deadlines', async () => {
    const league = open();
    const start = server.clock.now;
    const games = [await league.start(ada, ben, { turnSeconds: 10 }), await league.invite(cy, { waitSeconds: 20 })];
    server.clock.now += 60_000;
    for (const game of games) await game.read();
    expect((await league.results()).toSorted((a, b) => a.winner - b.winner)).toMatchObject([
      { endedBy: 'cancelled', endedAt: iso(start + 20_000) },
      { endedBy: 'timeout', winner: 2, unrated: null, endedAt: iso(start + 10_000) },
    ]);
  });

  test('results are in the order of the ends, page by page, and the standings follow from them', async () => {
    const league = open();
    const random = seeded(3);
    const users = Array.from({ length: 4 }, () => newUser());
    const games = [];
    for (let count = 0; count < 45; count++) games.push(await league.start(...random.shuffle(users).slice(0, 2)));
    const ended = random.shuffle(games);
    for (const game of ended) {
      if (random.below(4)) await game.resign(1 + random.below(2));
      else for (const player of [1, 2]) await game.draw(player, 2);
    }
    const pages = [];
    for (let after = 0; after !== null; after = pages.at(-1).next)
      pages.push(await server.api.results(league.key, `?limit=15&after=${after}`));
    const results = pages.flatMap((page) => page.results);
    expect(pages.map(({ next }) => next)).toEqual([15, 30, null]);
    expect(results.map(({ number, game }) => [number, game])).toEqual(ended.map(({ id }, at) => [at + 1, id]));
    expect(await league.results('?after=99')).toEqual([]);

    const { members, changes } = standingsFrom(results);
    expect(results.map((each) => each.users.map(({ before, after }) => [before, after]))).toEqual([
      ...changes.values(),
    ]);
    const idOf = new Map(results.flatMap((each) => each.users).map(({ member, id }) => [member, id]));
    const table = [...members].map(([member, own]) => ({ ...asAnswered(own), id: idOf.get(member) }));
    expect(await league.standings()).toMatchObject(table.sort((a, b) => b.rating - a.rating));
  });

  test('equal ratings share a rank and keep their order, on pages of any length', async () => {
    const league = open();
    const users = Array.from({ length: 8 }, () => newUser());
    for (const [at, winner] of [1, 0, 0, 1].entries()) await league.play(users[2 * at], users[2 * at + 1], winner);
    const whole = await league.standings();
    expect(whole.map(({ rank }) => rank)).toEqual([1, 1, 3, 3, 3, 3, 7, 7]);
    for (const limit of [1, 3, 8]) {
      const pages = [await server.api.standings(league.id, `?limit=${limit}`)];
      while (pages.at(-1).next)
        pages.push(await server.api.standings(league.id, `?limit=${limit}&after=${pages.at(-1).next}`));
      expect([pages.length, pages.flatMap(({ standings }) => standings)]).toEqual([Math.ceil(8 / limit), whole]);
    }
    for (const user of users) expect(await league.me(user)).toEqual(whole.find(({ id }) => id === user.id));
  });

  test('a standing has the latest name that a result had, in every result too', async () => {
    const league = open();
    for (const name of ['Ada', 'Countess', null]) await league.play({ ...ada, name }, ben);
    expect((await league.me(ada)).name).toBe('Countess');
    expect((await league.results()).map(({ users }) => users[0].name)).toEqual(Array(3).fill('Countess'));
  });

  test("a rematch stays in the league only if its creator has that league's key", async () => {
    const league = open();
    const leagueAfter = async (key) => (await (await league.play(ada, ben)).rematch(1, {}, key)).body.game.league;
    expect(await leagueAfter(league.key)).toBe(league.id);
    expect([await leagueAfter(undefined), await leagueAfter(open().key)]).toEqual([null, null]);
  });

  test("a search meets only its own league's", async () => {
    const one = open().key;
    const two = open().key;
    const options = { opponent: 'anyone', pool: crypto.randomUUID() };
    const seek = async (league) => (await server.api.create(options, crypto.randomUUID(), undefined, league)).id;
    const first = [await seek(one), await seek(two), await seek(undefined)];
    expect(new Set(first).size).toBe(3);
    expect([await seek(one), await seek(two), await seek(undefined)]).toEqual(first);
  });

  test.each(['invite', 'anyone'])('a key that is repeated with another league is refused (%s)', async (opponent) => {
    const key = crypto.randomUUID();
    const first = open().key;
    const send = async (league) =>
      (await server.api.call('POST', '/v1/games', { key, league, body: { opponent } })).status;
    const statuses = [await send(first), await send(open().key), await send(undefined), await send(first)];
    expect(statuses).toEqual([201, 422, 422, 200]);
  });

  test('results and standings expire, and numbers go on', async () => {
    const league = open();
    await league.play(ada, ben);
    server.clock.now += 6 * DAY;
    await league.play(ada, cy);
    expect(await league.results()).toHaveLength(2);
    server.clock.now += 6 * DAY;
    expect(await league.results()).toMatchObject([{ number: 2 }]);
    expect(await league.standings()).toMatchObject([
      { id: ada.id, won: 2 },
      { id: cy.id, rank: 2 },
    ]);
    server.clock.now += 6 * DAY;
    expect([await league.results(), await league.standings()]).toEqual([[], []]);
    await league.play(ada, ben);
    expect(await league.results()).toMatchObject([{ number: 3, users: [{ before: 1500 }, { before: 1500 }] }]);
  });

  test.each([
    ['/v1/results', undefined, 401, 'League-Key'],
    ['/v1/results', 'short', 400, 'League-Key'],
    ['/v1/results?limit=101', ada.key, 400, '"limit"'],
    ['/v1/results?after=-1', ada.key, 400, '"after"'],
    [`/v1/leagues/${ada.id}/standings?after=7`, undefined, 400, '"after"'],
    [`/v1/leagues/${ada.key}/standings`, undefined, 400, 'not the key'],
  ])('a mistaken request names its cause (%#)', async (path, league, status, cause) => {
    const answer = await server.api.call('GET', path, { league });
    expect([answer.status, answer.body.detail]).toEqual([status, expect.stringContaining(cause)]);
    expect(answer.text).not.toContain(ada.key);
  });
});
