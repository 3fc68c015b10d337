import type { Erasure, GameWithSeats, ResultList, StandingList } from '../../core/contract/answers.ts';
import { Fault, newGame, same, send, type Target } from './deployment.ts';

/** A rated game, and then the erasure of both its users. */
export async function checkLeague(target: Target): Promise<void> {
  const league = { 'league-key': crypto.randomUUID() };
  const host = { 'user-key': crypto.randomUUID() };
  const guest = { 'user-key': crypto.randomUUID() };
  const game = await newGame(target, { opponent: 'invite' }, { ...league, ...host });
  const { game: view, invite } = game.created.body;
  if (!view.league) throw new Fault('A game is not in its league. Does a proxy drop the header League-Key?');
  const headers = { ...guest, 'idempotency-key': crypto.randomUUID() };
  const joined = await send<GameWithSeats>(target, 'POST', `${game.path}/join`, [201], { body: { invite }, headers });
  const token = joined.body.seats[0]?.token;
  await game.move(1, 0, 0);
  await send(target, 'PUT', `${game.path}/moves/2`, [201], { body: { row: 1, col: 1 }, token });
  await send(target, 'POST', `${game.path}/resign`, [200], { token });

  const { results } = (await send<ResultList>(target, 'GET', '/v1/results', [200], { headers: league })).body;
  const numbered = results.map(({ number, winner }) => [number, winner]);
  same("The league's results, as numbers and winners,", numbered, [[1, 1]]);
  const ratings = async (): Promise<number[]> => {
    const { body } = await send<StandingList>(target, 'GET', `/v1/leagues/${view.league}/standings`, [200]);
    return body.standings.map(({ rating }) => rating);
  };
  same('The list of ratings after one win', await ratings(), [1662, 1338]);

  for (const user of [host, guest]) {
    const erase = () => send<Erasure>(target, 'DELETE', '/v1/me', [200, 202], { headers: user });
    while (!(await erase()).body.done);
  }
  same("The list of the game's users after their erasure", (await game.read()).users, []);
  same('The list of ratings after the erasure', await ratings(), []);
}
