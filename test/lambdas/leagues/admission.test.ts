// Bans, and closed leagues.
import { describe, expect, test } from 'vitest';
import { newUser, ownedLeague } from '../../support/leagues.ts';
import { STORES, useServer } from '../../support/server.ts';

describe.each(STORES)('on $on', ({ onDynalite }) => {
  const operator = newUser();
  const server = useServer({ onDynalite, operator: operator.id });
  const [ada, ben, cy] = ['Ada', 'Ben', 'Cy'].map(newUser);
  const outcome = ({ status, body }) => (status < 400 ? status : `${status} ${body.code}`);
  const create = (league, user, body = {}, key = crypto.randomUUID()) =>
    server.api.call('POST', '/v1/games', { league: league.key, user: user.key, body, key });

  /** Each way in which a league can come to refuse a user who has no result in it. */
  describe.each([
    { code: 'banned', shutOut: ({ owner }, user) => owner.member(user, { banned: true }) },
    { code: 'league_closed', shutOut: ({ owner }) => owner.set({ closed: true }) },
  ])('a user who gets $code', ({ code, shutOut }) => {
    async function withMember(member) {
      const league = await ownedLeague(server.api);
      await league.owner.member(member);
      return league;
    }

    test('is refused a create, a search, a join and a rematch, and nothing changes', async () => {
      const league = await withMember(ben);
      const user = newUser();
      const played = await league.start(user, ben);
      const waiting = await league.invite(ben);
      const search = (await create(league, ben, { opponent: 'anyone' })).body.game;
      await shutOut(league, user);
      await played.resign(1);
      const key = crypto.randomUUID();
      const answers = [
        ...(await Promise.all(['local', 'bot', 'invite'].map((opponent) => create(league, user, { opponent })))),
        await create(league, user, { opponent: 'anyone' }, key),
        await waiting.join(undefined, user.key),
        await played.rematch(1, {}, league.key),
        await played.rematch(2, {}, league.key),
      ];
      expect(answers.map(outcome)).toEqual(Array(7).fill(`403 ${code}`));
      expect([(await waiting.read()).version, (await played.read()).rematch]).toEqual([1, null]);
      expect((await server.api.list(user.key)).games).toEqual([]);
      expect((await create(league, league.owner.user, { opponent: 'anyone' })).body.game.id).toBe(search.id);
      expect(outcome(await create({}, user, { opponent: 'anyone', pool: key }, key))).toBe(201);
      expect((await played.rematch(1)).body.game.leagues).toEqual([]);
    });

    test('gets their seat again on a repeat, and plays on', async () => {
      const league = await withMember(ben);
      const invited = await league.invite(ben);
      const [one, two, three] = Array.from({ length: 3 }, () => crypto.randomUUID());
      const requests = async () => [
        await create(league, ada, {}, one),
        await create(league, ada, { opponent: 'anyone' }, two),
        await invited.join(three, ada.key),
      ];
      const first = await requests();
      await shutOut(league, ada);
      expect((await requests()).map(({ status, body }) => [status, body.seats])).toEqual(
        first.map(({ body }) => [200, body.seats]),
      );
      expect((await server.api.gameOf(first[0].body).move(1, 0, 0)).status).toBe(201);
    });

    test('has each waiting game cancelled when someone tries to sit down', async () => {
      const league = await withMember(ben);
      const invited = await league.invite(ada);
      const search = server.api.gameOf((await create(league, ada, { opponent: 'anyone' })).body);
      await shutOut(league, ada);
      expect(outcome(await invited.join(undefined, ben.key))).toBe('409 game_over');
      const own = (await create(league, ben, { opponent: 'anyone' })).body.game;
      expect(own).toMatchObject({ status: 'waiting', users: [{ id: ben.id }] });
      for (const game of [invited, search]) expect((await game.read()).endedBy).toBe('cancelled');
      expect((await server.api.list(ben.key, '?status=ended')).games.map(({ game }) => game.id)).not.toContain(
        invited.id,
      );
    });
  });

  test('a waiting rematch refuses a banned guest, and is cancelled under a banned host', async () => {
    const league = await ownedLeague(server.api);
    const game = await league.play(ada, ben);
    const { id } = (await game.rematch(1, {}, league.key)).body.game;
    const accept = () => server.api.call('POST', `/v1/games/${id}/accept`, { token: game.tokens[2] });
    await league.owner.member(ben, { banned: true });
    expect([await accept(), await game.rematch(2), await game.rematch(1)].map(outcome)).toEqual([
      '403 banned',
      '403 banned',
      200,
    ]);
    await league.owner.member(ben, { banned: false });
    await league.owner.member(ada, { banned: true });
    expect((await accept()).body.endedBy).toBe('cancelled');
  });

  test('a closed league seats its members, its owner, the operator and the bot, and no seat without a user', async () => {
    const league = await ownedLeague(server.api);
    const key = crypto.randomUUID();
    await league.play(ada, ben);
    await create(league, {}, {}, key);
    await league.owner.set({ closed: true });
    const asks = async (user) => outcome(await create(league, user, { opponent: 'bot' }));
    for (const user of [ada, league.owner.user, operator]) expect(await asks(user)).toBe(201);
    const refused = [await asks(cy), await asks({}), outcome(await (await league.invite(ada)).join())];
    expect(refused).toEqual(Array(3).fill('403 league_closed'));
    expect(outcome(await create(league, {}, {}, key))).toBe(200);
    await league.owner.member(cy);
    await league.owner.member(ada, { banned: true });
    expect([await asks(cy), await asks(ada)]).toEqual([201, '403 banned']);
  });

  test("a closed league's key reads its results, but its games only for someone who may be seated", async () => {
    const league = await ownedLeague(server.api);
    await league.play(ada, ben);
    await league.owner.member(ben, { banned: true });
    const reads = async (user, path) => (await league.as(user).call('GET', path, { league: league.key })).status;
    expect(await reads(ben, '/games')).toBe(200);
    await league.owner.set({ closed: true });
    expect([await reads({}, '/results'), (await league.results()).length]).toEqual([200, 1]);
    expect(await Promise.all([{}, cy, ben, ada].map((user) => reads(user, '/games')))).toEqual([403, 403, 403, 200]);
  });

  test('a ban takes a user out of the standings and the ranks, and its lifting brings them back', async () => {
    const league = await ownedLeague(server.api);
    await league.play(ada, ben);
    await league.play(ada, cy);
    const before = await league.standings();
    const game = await league.start(ada, ben);
    expect((await league.owner.member(ada, { banned: true })).body).toEqual({ id: ada.id, name: 'Ada', banned: true });
    await game.resign(2);
    expect((await league.results())[2]).toMatchObject({ unrated: 'banned', users: [{ after: null }, { after: null }] });
    const others = before.slice(1).map((standing) => ({ ...standing, rank: standing.rank - 1 }));
    expect([await league.me(ben), await league.me(ada)]).toEqual([others[1], null]);
    expect(await league.standings()).toEqual(others);
    await league.owner.member(ada, { banned: false });
    expect([await league.me(ben), await league.standings()]).toEqual([before[2], before]);
  });

  test('a game is rated by whether it ended during the ban, whenever that is noticed', async () => {
    const league = await ownedLeague(server.api);
    const [before, during, after] = await Promise.all(
      [10, 20, 30].map((turnSeconds) => league.start(ada, ben, { turnSeconds })),
    );
    const unread = await league.play(ada, ben);
    const short = await league.invite(ada);
    await short.join(undefined, ben.key);
    // An owner's change ends only the newest games that are overdue, so these hide the others from it.
    server.clock.now += 1;
    await Promise.all(Array.from({ length: 100 }, () => create(league, {})));
    for (const banned of [true, false]) {
      server.clock.now += 10_000;
      await league.owner.member(ada, { banned });
      if (banned) await short.resign(1);
    }
    server.clock.now += 10_000;
    for (const game of [before, during, after]) await game.read();
    const unrated = new Map((await league.results()).map((result) => [result.game, result.unrated]));
    const games = [unread, before, during, after, short];
    expect(games.map(({ id }) => unrated.get(id))).toEqual([null, null, 'banned', null, 'too_short']);
  });

  test('a loss on time from before the closing admits its players, though nobody had noticed it', async () => {
    const league = await ownedLeague(server.api);
    const user = newUser();
    await league.start(user, ben, { turnSeconds: 10 });
    server.clock.now += 10_000;
    await Promise.all(Array.from({ length: 100 }, () => create(league, {})));
    await league.owner.set({ closed: true });
    expect(outcome(await create(league, user))).toBe(201);
  });

  test('a ban can be switched any number of times', async () => {
    const league = await ownedLeague(server.api);
    const answers = [];
    const wanted = Array.from({ length: 45 }, (_, at) => at % 2 === 0);
    for (const banned of wanted) answers.push((await league.owner.member(ada, { banned })).body.banned);
    expect(answers).toEqual(wanted);
  });
});
