import { leagueIdOf } from '../../client/index.ts';
import type { Erasure, GameWithSeats, League, Problem, ResultList, StandingList } from '../../core/contract/answers.ts';
import { Fault, newGame, same, send, type Target } from './deployment.ts';

/** A claim, a rated game, a ban and a void, and then the erasure of both users. */
export async function checkLeague(target: Target): Promise<void> {
  const league = { 'league-key': crypto.randomUUID() };
  const host = { 'user-key': crypto.randomUUID() };
  const guest = { 'user-key': crypto.randomUUID() };
  const path = `/v1/leagues/${await leagueIdOf(league['league-key'])}`;
  const game = await newGame(target, { opponent: 'invite' }, { ...league, ...host });
  const { game: view, invite } = game.created.body;
  if (!view.league) throw new Fault('A game is not in its league. Does a proxy drop the header League-Key?');
  await send(target, 'PATCH', path, [200], { body: {}, headers: { ...league, ...host }, token: target.createKey });
  const headers = { ...guest, 'idempotency-key': crypto.randomUUID() };
  const joined = await send<GameWithSeats>(target, 'POST', `${game.path}/join`, [201], { body: { invite }, headers });
  const token = joined.body.seats[0]?.token;
  await game.move(1, 0, 0);
  await send(target, 'PUT', `${game.path}/moves/2`, [201], { body: { row: 1, col: 1 }, token });
  await send(target, 'POST', `${game.path}/resign`, [200], { token });

  const { results } = (await send<ResultList>(target, 'GET', '/v1/results', [200], { headers: league })).body;
  const winners = results.map(({ winner }) => winner);
  same("The league's results, by their winners,", winners, [1]);
  const ratings = async (): Promise<number[]> => {
    const { body } = await send<StandingList>(target, 'GET', `${path}/standings`, [200]);
    return body.standings.map(({ rating }) => rating);
  };
  same('The list of ratings after one win', await ratings(), [1662, 1338]);

  const loser = joined.body.game.users[1]?.id;
  await send(target, 'PATCH', `${path}/members/${loser}`, [200], { body: { banned: true }, headers: host });
  same('The list of ratings after a ban', await ratings(), [1662]);
  const refused = await send<Problem>(target, 'POST', `${game.path}/rematch`, [403], { headers: league, token });
  same("The answer to a banned user's rematch", refused.body.code, 'banned');
  await send(target, 'PUT', `${path}/results/${results[0]?.number}/void`, [200], { headers: host });
  same('The list of ratings after a void', await ratings(), []);

  for (const user of [host, guest]) {
    const erase = () => send<Erasure>(target, 'DELETE', '/v1/me', [200, 202], { headers: user });
    while (!(await erase()).body.done);
  }
  same("The list of the game's users after their erasure", (await game.read()).users, []);
  same("The league's owner after their erasure", (await send<League>(target, 'GET', path, [200])).body.owner, null);
}
