// Races in a league. `prepare` plays up to the race, and returns a script for each actor.
import { through } from '../../support/in-process.ts';
import { TWO_MOVES } from '../../support/leagues.ts';
import { CROWD_WITH_OWNERS, OWNER_RACES } from './races-of-owners.ts';
import { LEAGUE_KEY } from './referee.ts';
import { ada, ben, cy, dee, erase, inTurn, leagueAt, resign, results, standings } from './scripts.ts';

export const LEAGUE_RACES = [
  {
    name: 'two ends of one game, and a reader',
    async prepare(api) {
      const game = await leagueAt(api).start(ada, ben);
      return { A: resign(game, 1), B: resign(game, 2), R: results };
    },
  },
  {
    name: 'an end that loses to a move, and a reader',
    async prepare(api) {
      const game = await leagueAt(api).start(ada, ben);
      return { A: resign(game, 2), B: (own) => through(own, game).move(3, 2, 2), R: results };
    },
  },
  {
    name: 'two settlers of one end',
    async prepare(api) {
      await leagueAt(api).play(ada, ben);
      return { A: results, B: standings };
    },
  },
  {
    name: 'a slow settler, while another game of the same users ends and is settled',
    async prepare(api) {
      await leagueAt(api).play(ada, ben);
      const game = await leagueAt(api).start(ada, ben);
      return { A: results, B: inTurn(results, resign(game, 1), standings) };
    },
  },
  {
    name: 'two games of one user that end at once, each with its reader',
    async prepare(api) {
      await leagueAt(api).play(ada, ben, 0);
      await results(api);
      const games = [await leagueAt(api).start(ada, ben), await leagueAt(api).start(cy, ada)];
      return { A: inTurn(resign(games[0], 1), results), B: inTurn(resign(games[1], 1), standings) };
    },
  },
  {
    name: 'two games that end in turn, a third, and a reader',
    async prepare(api) {
      const league = leagueAt(api);
      const games = [await league.start(ada, {}), await league.start(ben, {}), await league.start(cy, {})];
      return { A: inTurn(resign(games[0], 1), resign(games[1], 1)), B: inTurn(resign(games[2], 1), results) };
    },
  },
  {
    name: 'a deadline that two readers record',
    async prepare(api, wait) {
      const game = await leagueAt(api).start(ada, ben, { turnSeconds: 60 });
      wait(61);
      const read = (own) => through(own, game).read();
      return { A: read, B: inTurn(read, results) };
    },
  },
  {
    name: 'a bot that wins in the create, and a reader',
    async prepare() {
      const options = { opponent: 'bot', level: 'best', player: 2, moves: [...TWO_MOVES, [0, 1], [2, 2]] };
      return { A: (api) => leagueAt(api).invite(ada, options), R: results };
    },
  },
  {
    name: "the erasure of a loser, and the winner's reader",
    async prepare(api) {
      await leagueAt(api).play(ada, ben, 2);
      return { E: erase(ada), R: standings };
    },
  },
  {
    name: "an erasure, and the opponent's resignation",
    async prepare(api) {
      const game = await leagueAt(api).start(ada, ben);
      return { E: erase(ada), B: inTurn(resign(game, 2), results) };
    },
  },
  {
    name: "an erasure, and the opponent's rematch",
    async prepare(api) {
      const game = await leagueAt(api).play(ada, ben);
      await results(api);
      return { E: erase(ada), B: (own) => through(own, game).rematch(2, {}, LEAGUE_KEY) };
    },
  },
  {
    name: 'the erasures of both users',
    async prepare(api) {
      await leagueAt(api).start(ada, ben);
      return { A: erase(ada), B: erase(ben) };
    },
  },
  ...OWNER_RACES,
];

/** Too large to walk, so its schedules are drawn at random. */
const CROWD = {
  name: 'a crowd in one league',
  samples: 30,
  async prepare(api) {
    const pairs = [ada, ben, cy, dee].flatMap((host, at, all) => all.slice(at + 1).map((guest) => [host, guest]));
    const games = [];
    for (const pair of pairs) games.push(await leagueAt(api).start(...pair));
    const rematch = (game) => async (own) => {
      const { status, body } = await through(own, game).rematch(2, {}, LEAGUE_KEY);
      if (status < 300) await own.gameOf(body).cancel(1);
    };
    const side = (player, read) => games.flatMap((game, at) => [resign(game, player), ...(at % 2 ? [read] : [])]);
    return {
      A: inTurn(...side(1, results), rematch(games[0])),
      B: inTurn(...side(2, standings).reverse(), rematch(games[5])),
      R: inTurn(standings, results, standings),
      E: inTurn(results, erase(ada)),
    };
  },
};

export const CROWDS = [CROWD, CROWD_WITH_OWNERS];
