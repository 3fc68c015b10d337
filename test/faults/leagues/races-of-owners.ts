// Races of an owner's changes, with endings, erasures and each other.
import { inAllOf, newLeague, ownedLeague } from '../../support/leagues.ts';
import { OPERATOR_KEY } from './owners.ts';
import { LEAGUE_KEY, SECOND_KEY } from './referee.ts';
import { ada, ben, cy, dee, erase, inTurn, leagueAt, resign, results, standings } from './scripts.ts';

const operator = { key: OPERATOR_KEY };
const owned = (api, key = LEAGUE_KEY) => ownedLeague(api, dee, key);
const inBoth = async (api) => inAllOf(api, await owned(api), await owned(api, SECOND_KEY));

const by =
  (user, act, key = LEAGUE_KEY) =>
  (api) =>
    act(newLeague(api, key).as(user));
const ban = (user, banned, owner = dee, key = LEAGUE_KEY) => by(owner, (own) => own.member(user, { banned }), key);
const voidOf = (number, owner = dee, key = LEAGUE_KEY) => by(owner, (own) => own.void(number), key);
const set = (body, owner = dee) => by(owner, (own) => own.set(body));
const claim = (user) => by(user, (own) => own.claim());
const create = (user) => (api) => api.call('POST', '/v1/games', { user: user.key, league: LEAGUE_KEY });

export const OWNER_RACES = [
  {
    name: 'two voids of one result',
    async prepare(api) {
      await (await owned(api)).play(ada, ben);
      await leagueAt(api).play(ada, ben);
      await results(api);
      return { A: voidOf(1), B: voidOf(1, operator) };
    },
  },
  {
    name: 'a void, and the end of another game of the same users',
    async prepare(api) {
      await (await owned(api)).play(ada, ben);
      const game = await leagueAt(api).start(ada, ben);
      return { A: voidOf(1), B: inTurn(resign(game, 1), standings) };
    },
  },
  {
    name: 'a void, and the erasure of the winner',
    async prepare(api) {
      await (await owned(api)).play(ada, ben);
      await leagueAt(api).play(ben, cy, 0);
      await results(api);
      return { A: voidOf(1), E: erase(ada) };
    },
  },
  {
    name: "a ban, and the end of that user's game",
    async prepare(api) {
      await (await owned(api)).play(ada, ben);
      const game = await leagueAt(api).start(ada, ben);
      return { A: ban(ada, true), B: inTurn(resign(game, 2), standings) };
    },
  },
  {
    name: "a lifting, the end of that user's game, and their next create",
    async prepare(api) {
      await (await owned(api)).play(ada, ben);
      const game = await leagueAt(api).start(ada, ben);
      await ban(ada, true)(api);
      return { A: ban(ada, false), B: inTurn(resign(game, 2), create(ada), standings) };
    },
  },
  {
    name: 'a ban and its lifting, and a reader',
    async prepare(api) {
      await (await owned(api)).play(ada, ben);
      await results(api);
      return { A: inTurn(ban(ada, true), ban(ada, false)), R: standings };
    },
  },
  {
    name: 'a ban that is sent only once, and its lifting',
    async prepare(api) {
      await owned(api);
      const once = by(dee, (own) =>
        own.call('PATCH', `/members/${ada.id}`, { body: { banned: true }, headers: { once: 1 } }),
      );
      await ban(ada, false)(api);
      return { A: inTurn(once, ban(ada, false)) };
    },
  },
  {
    name: 'a ban, and a deadline that had passed before it',
    async prepare(api, wait) {
      const game = await (await owned(api)).start(ada, ben, { turnSeconds: 60 });
      wait(61);
      return { A: ban(ada, true), B: inTurn(resign(game, 2), results) };
    },
  },
  {
    name: 'a ban, and the erasure of that user',
    async prepare(api) {
      await (await owned(api)).start(ada, ben);
      return { A: ban(ada, true), E: erase(ada) };
    },
  },
  {
    name: 'a ban and a void of the same user',
    async prepare(api) {
      await (await owned(api)).play(ada, ben);
      await leagueAt(api).play(ada, ben);
      await results(api);
      return { A: inTurn(ban(ada, true), ban(ada, false)), B: voidOf(2, operator) };
    },
  },
  {
    name: 'two claims, and the first end',
    async prepare(api) {
      const game = await leagueAt(api).start(ada, ben);
      return { A: claim(cy), B: inTurn(resign(game, 1), claim(ada)), C: claim(dee) };
    },
  },
  {
    name: 'a claim, after a deadline that nobody has noticed',
    async prepare(api, wait) {
      await leagueAt(api).start(ada, ben, { turnSeconds: 60 });
      wait(61);
      return { A: claim(cy), R: results };
    },
  },
  {
    name: 'a claim and the erasure of its user, and a rival',
    prepare: async () => ({ A: inTurn(claim(cy), erase(cy)), B: claim(dee) }),
  },
  {
    name: 'a league that is given away, while the giver renames it and bans the heir',
    async prepare(api) {
      await (await owned(api)).owner.member(ada);
      return { A: set({ owner: ada.id }), B: inTurn(set({ name: 'mine' }), ban(ada, true)) };
    },
  },
  {
    name: 'a closing and a reopening, an end, and a create',
    async prepare(api) {
      const game = await (await owned(api)).start(ada, ben);
      return { A: inTurn(set({ closed: true }), set({ closed: false })), B: inTurn(resign(game, 1), create(ada)) };
    },
  },
  {
    name: 'an end in two leagues, and a ban in one',
    async prepare(api) {
      const game = await (await inBoth(api)).start(ada, ben);
      return { A: resign(game, 1), B: ban(ada, true, dee, SECOND_KEY) };
    },
  },
  {
    name: 'an erasure from two leagues, and a void in one',
    async prepare(api) {
      const both = await inBoth(api);
      await both.play(ada, ben);
      await results(api);
      await both.start(ada, ben);
      return { E: erase(ada), B: voidOf(1, dee, SECOND_KEY) };
    },
  },
];

/** Too large to walk, so its schedules are drawn at random. */
export const CROWD_WITH_OWNERS = {
  name: 'a crowd in two leagues, with their owner and the operator',
  samples: 6,
  async prepare(api) {
    const both = inAllOf(api, await owned(api), newLeague(api, SECOND_KEY));
    const games = [];
    for (const pair of [
      [ada, ben],
      [ben, cy],
      [cy, ada],
    ]) {
      games.push(await both.start(...pair), await both.start(...pair));
    }
    const side = (player, read) => games.flatMap((game, at) => [resign(game, player), ...(at % 2 ? [read] : [])]);
    const inSecond = [
      by(cy, (own) => own.claim(), SECOND_KEY),
      voidOf(1, operator, SECOND_KEY),
      ban(ben, true, operator, SECOND_KEY),
    ];
    return {
      A: inTurn(...side(1, results)),
      B: inTurn(...side(2, standings).reverse()),
      O: inTurn(ban(ada, true), voidOf(1), ban(ada, false), voidOf(2), ban(ben, true)),
      P: inTurn(...inSecond, voidOf(1, operator), ban(ben, false, operator)),
      E: inTurn(standings, erase(cy)),
    };
  },
};
