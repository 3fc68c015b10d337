// Voiding results, and listing what has been and is being played.
import { describe, expect, test } from 'vitest';
import { asAnswered, standingsFrom } from '../../support/glicko.ts';
import { everyPage, newUser, ownedLeague } from '../../support/leagues.ts';
import { seeded } from '../../support/random.ts';
import { STORES, useServer } from '../../support/server.ts';

const DAY = 24 * 60 * 60 * 1000;

describe.each(STORES)('on $on', ({ onDynalite }) => {
  const server = useServer({ onDynalite, keepDays: 10 });
  const [ada, ben, cy] = ['Ada', 'Ben', 'Cy'].map(newUser);
  const numbersOf = (results) => results.map(({ number }) => number);

  test('a void takes its change and its count back once, and leaves the other figures', async () => {
    const league = await ownedLeague(server.api);
    await league.play(ada, ben);
    await league.play(ada, cy);
    const [first] = await league.results();
    const before = await league.me(ada);
    const voided = { ...first, voidedAfter: 2 };
    expect((await league.owner.void(1)).body).toEqual(voided);
    await (await league.invite(cy)).cancel(1);
    expect((await league.owner.void(1)).body).toEqual(voided);
    expect(await league.me(ada)).toEqual({ ...before, rating: before.rating - 162, won: 1, streak: 1 });
    expect([await league.me(ben), (await league.standings()).length]).toEqual([null, 2]);
    expect([(await league.results())[0], ...(await league.owner.history(`?user=${ben.id}`))]).toEqual([voided, voided]);

    const table = await league.standings();
    expect((await league.owner.void(3)).body).toMatchObject({ unrated: 'cancelled', voidedAfter: 3 });
    expect([await league.standings(), (await league.read()).voided]).toEqual([table, 2]);
  });

  test('the standings can be computed again from results that were voided at any time', async () => {
    const league = await ownedLeague(server.api);
    const random = seeded(5);
    const users = [ada, ben, cy];
    for (let count = 1; count <= 20; count++) {
      await league.play(...random.shuffle(users).slice(0, 2), random.below(3));
      if (random.below(2)) await league.owner.void(1 + random.below(count));
    }
    const results = await league.results();
    expect(results.filter(({ voidedAfter }) => voidedAfter).length).toBeGreaterThan(4);
    const table = [...standingsFrom(results).members.values()].map(asAnswered);
    expect(await league.standings()).toMatchObject(table.sort((a, b) => b.rating - a.rating));
  });

  test("a void passes by a user who has been erased since, and keeps a banned one's standing right", async () => {
    const league = await ownedLeague(server.api);
    const leaver = newUser();
    await league.play(ada, leaver);
    await league.play(ada, ben);
    await server.api.erase(leaver.key);
    await league.play(leaver, cy);
    await league.owner.member(ada, { banned: true });
    await league.owner.void(1);
    expect(await league.me(leaver)).toMatchObject({ rank: 1, rating: 1662, won: 1, lost: 0 });
    expect(numbersOf(await league.owner.history(`?user=${leaver.id}`))).toEqual([3]);
    await league.owner.member(ada, { banned: false });
    expect((await league.me(ada)).won).toBe(1);
  });

  test('an unknown or expired result is not found, and not listed', async () => {
    const league = await ownedLeague(server.api);
    await league.play(ada, ben);
    await league.results();
    server.clock.now += 6 * DAY;
    await league.play(ada, ben);
    server.clock.now += 6 * DAY;
    for (const number of [0, 1, 3, Number.MAX_SAFE_INTEGER]) {
      expect((await league.owner.void(number)).body).toMatchObject({ status: 404, code: 'result_not_found' });
    }
    for (const query of ['', `?user=${ada.id}`]) expect(numbersOf(await league.owner.history(query))).toEqual([2]);
  });

  test('history has the newest first and no cancelled game, for the league and for one user, page by page', async () => {
    const league = await ownedLeague(server.api);
    await league.play(ada, ben);
    await (await league.invite(ada)).cancel(1);
    await league.play(ben, cy);
    await league.play(ada, ada);
    await (await league.invite(ben)).cancel(1);
    await league.play(cy, ada);
    const pagesOf = async (query) =>
      (await everyPage((after) => league.owner.call('GET', `/results?${query}${after}`))).map(({ results }) =>
        numbersOf(results),
      );
    expect(await pagesOf('limit=2')).toEqual([
      [6, 4],
      [3, 1],
    ]);
    expect(await pagesOf(`limit=2&user=${ada.id}`)).toEqual([[6, 4], [1]]);
    expect(await pagesOf(`user=${newUser().id}`)).toEqual([[]]);
    expect(await league.owner.history()).toEqual(
      (await league.results()).filter((each) => each.unrated !== 'cancelled').reverse(),
    );
  });

  test('games under way are listed, the newest first, from when they begin until they end', async () => {
    const league = await ownedLeague(server.api);
    const games = [];
    const timed = { turnSeconds: 10 };
    for (const make of [
      () => league.start(ada, ben),
      () => league.invite(ada),
      () => league.invite({}, { opponent: 'bot' }),
      () => league.play(ada, cy),
      () => league.start(ben, cy, timed),
    ]) {
      games.unshift(await make());
      server.clock.now += 1;
    }
    const [lapsing, , withBot, waiting, oldest] = games;
    const listed = async () =>
      (await everyPage((after) => league.owner.call('GET', `/games?limit=2${after}`))).flatMap((page) => page.games);
    const read = (...some) => Promise.all(some.map((game) => game.read()));
    expect(await listed()).toEqual(await read(lapsing, withBot, oldest));
    server.clock.now += 10_000;
    await waiting.join(undefined, ben.key);
    expect(await listed()).toEqual(await read(withBot, waiting, oldest));
    server.clock.now += 11 * DAY;
    expect(await listed()).toEqual([]);
    expect((await league.owner.call('GET', '/games?limit=1')).body.next).toBeNull();
  });
});
