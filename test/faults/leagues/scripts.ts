// What the actors of a league's race can do. A script is given its actor's own `api`.
import { through } from '../../support/in-process.ts';
import { idFor, newLeague } from '../../support/leagues.ts';
import { userNumber } from '../harness/requests.ts';
import { LEAGUE_KEY } from './referee.ts';

export const [ada, ben, cy, dee] = [1, 2, 3, 4].map(userNumber).map((key) => ({ key, id: idFor(key, 'user') }));

export const leagueAt = (api) => newLeague(api, LEAGUE_KEY);
export const results = (api) => api.results(LEAGUE_KEY);
export const standings = (api) => api.standings(idFor(LEAGUE_KEY, 'league'), '?limit=100');
export const resign = (game, player) => (api) => through(api, game).resign(player);
export const erase = (user) => async (api) => {
  await api.erase(user.key);
};
export const inTurn =
  (...scripts) =>
  async (api) => {
    for (const script of scripts) await script(api);
  };
