import { describe, expect, test } from 'vitest';
import { inAllOf, newLeague, newUser, ownedLeague } from '../../support/leagues.ts';
import { STORES, useServer } from '../../support/server.ts';

describe.each(STORES)('a game in several leagues, on $on', ({ onDynalite }) => {
  const server = useServer({ onDynalite });
  const [ada, ben] = ['Ada', 'Ben'].map(newUser);
  const some = (count) => Array.from({ length: count }, () => newLeague(server.api));
  const idsOf = (leagues) => leagues.map(({ id }) => id);
  const create = (leagues, more) =>
    server.api.call('POST', '/v1/games', { league: inAllOf(server.api, ...leagues).key, ...more });

  test('has one result in each of four, rated from what its users had there', async () => {
    const leagues = some(4);
    await leagues[2].play(ada, ben);
    const game = await inAllOf(server.api, ...leagues).play(ada, ben);
    expect(await game.read()).toMatchObject({ league: leagues[0].id, leagues: idsOf(leagues) });
    const lastOf = async (league) => (await league.results()).at(-1);
    const results = await Promise.all(leagues.map(lastOf));
    expect(results.map(({ game, number, users }) => [game, number, users[0].before])).toEqual(
      [1, 1, 2, 1].map((number) => [game.id, number, number === 1 ? 1500 : 1662]),
    );
  });

  test('takes its keys with spaces, repeats and a last comma, but not five of them', async () => {
    const [a, b, ...rest] = some(5);
    const send = (league) => server.api.call('POST', '/v1/games', { league });
    expect((await send(`${b.key}, ${a.key} ,${b.key},${a.key},${b.key},`)).body.game.leagues).toEqual([b.id, a.id]);
    for (const [answer, cause] of [
      [await create([a, b, ...rest]), 'at most 4'],
      [await send(`${a.key},short`), '32 to 128'],
      [await send(','), '32 to 128'],
      [await server.api.call('GET', '/v1/results', { league: `${a.key},${b.key}` }), 'one key'],
    ]) {
      expect([answer.status, answer.body.detail]).toEqual([400, expect.stringContaining(cause)]);
    }
    expect((await server.api.results(`${a.key},${a.key}`)).league.id).toBe(a.id);
  });

  test.each(['invite', 'anyone'])('a repeat may name them in another order, but no others (%s)', async (opponent) => {
    const [a, b, c] = some(3);
    const more = { key: crypto.randomUUID(), body: { opponent } };
    const answers = [];
    for (const leagues of [[a, b], [b, a], [a], [a, c], [a, b, c]]) answers.push(await create(leagues, more));
    expect(answers.map(({ status }) => status)).toEqual([201, 200, 422, 422, 422]);
    expect(answers[1].body.game.leagues).toEqual([a.id, b.id]);
  });

  test("searches meet in any order, and the game has the first searcher's", async () => {
    const [a, b] = some(2);
    const seek = async (...leagues) =>
      (await create(leagues, { key: crypto.randomUUID(), body: { opponent: 'anyone' } })).body.game;
    const first = await seek(b, a);
    expect((await seek(a)).status).toBe('waiting');
    expect(await seek(a, b)).toMatchObject({ id: first.id, status: 'pending', leagues: [b.id, a.id] });
  });

  test('a rematch is in those of them whose key is sent', async () => {
    const [a, b, c, other] = some(4);
    const game = await inAllOf(server.api, a, b, c).play(ada, ben);
    const { body } = await game.rematch(1, {}, inAllOf(server.api, other, c, b).key);
    expect(body.game).toMatchObject({ league: b.id, leagues: [b.id, c.id] });
  });

  test('must pass the checks of each, and a ban in any comes before a closing in any', async () => {
    const [open, closed, banning] = [some(1)[0], await ownedLeague(server.api), await ownedLeague(server.api)];
    await closed.owner.set({ closed: true });
    await banning.owner.member(ada, { banned: true });
    const codeIn = async (...leagues) => (await create(leagues, { user: ada.key })).body.code;
    expect([await codeIn(open, closed), await codeIn(closed, banning)]).toEqual(['league_closed', 'banned']);
  });

  test('a ban and a void hold in their own league only', async () => {
    const [one, two] = [await ownedLeague(server.api), await ownedLeague(server.api)];
    await inAllOf(server.api, one, two).play(ada, ben);
    const game = await inAllOf(server.api, one, two).start(ada, ben);
    await one.owner.member(ada, { banned: true });
    await one.owner.void(1);
    await game.resign(2);
    const summary = async (league) => (await league.results()).map((each) => [each.voidedAfter, each.unrated]);
    expect(await summary(one)).toEqual([
      [1, null],
      [null, 'banned'],
    ]);
    expect([await one.standings(), (await two.me(ada)).won]).toEqual([[], 2]);
  });

  test('an erasure counts it in each, and leaves each', async () => {
    const leagues = some(2);
    const leaver = newUser();
    await inAllOf(server.api, ...leagues).start(leaver, ben);
    await server.api.erase(leaver.key);
    for (const league of leagues) expect(await league.standings()).toMatchObject([{ id: ben.id, rating: 1662 }]);
  });
});
