import type { SeatedGame } from '../contract/answers.ts';
import type { routes } from '../contract/routes.ts';
import { viewOf } from '../contract/view.ts';
import { type Answer, json } from '../http/answer.ts';
import { bearerToken } from '../http/headers.ts';
import type { Request } from '../http/request.ts';
import { other, type Player } from '../rules/board.ts';
import type { Game } from '../rules/game.ts';
import { newGame } from '../rules/play.ts';
import { establish, execute } from './loop.ts';
import { type CreatingContext, newOrigin } from './origin.ts';
import { unlessRefused } from './refusals.ts';
import { rematchIdFor, seatOf, seedOf } from './secrets.ts';

/** Create the new game, sit down in it, and name it in the old one. Either player can repeat each step after a crash. */
export async function rematch(context: CreatingContext, request: Request<typeof routes.rematch>): Promise<Answer> {
  const token = bearerToken(request.headers);
  const asked = await execute(context, request.params.id, (game) => {
    seatOf(game, token);
    return { type: 'ask_rematch' };
  });
  const old = unlessRefused(asked);
  const seat = other(seatOf(old, token));
  const id = rematchIdFor(old);

  // A rematch that the old game names was created, and if it has expired since, it stays gone.
  const proposed = old.rematch ? undefined : propose(context, old, id, seat);
  const created = proposed && (await establish(context, proposed)).nonce === proposed.nonce;
  const game = created ? proposed : (await execute(context, id, () => ({ type: 'sit_down', seat }))).game;
  if (!old.rematch) await execute(context, old.id, () => ({ type: 'name_rematch', id, nonce: old.nonce }));

  const body: SeatedGame = { game: viewOf(game), seats: [{ player: seat, token }] };
  return json(created ? 201 : 200, body, { location: `/v1/games/${id}` });
}

function propose(context: CreatingContext, { options, seats }: Game, id: string, seat: Player): Game {
  const origin = newOrigin(context, id, { ...options, player: other(options.player) });
  const awaited = options.opponent === 'invite' ? other(seat) : 0;
  return newGame(origin, { 1: seats[2], 2: seats[1] }, awaited, seedOf(origin.nonce));
}
