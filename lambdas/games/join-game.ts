import type { Seat, SeatedGame } from '../contract/answers.ts';
import { invalid } from '../contract/parse.ts';
import { ProblemError } from '../contract/problems.ts';
import type { routes } from '../contract/routes.ts';
import { viewOf } from '../contract/view.ts';
import { type Answer, json } from '../http/answer.ts';
import { idempotencyKey } from '../http/headers.ts';
import type { Request } from '../http/request.ts';
import { other } from '../rules/board.ts';
import type { Game } from '../rules/game.ts';
import { type Context, execute } from './loop.ts';
import { statusFor, unlessRefused } from './refusals.ts';
import { hashOf, tokenFor } from './secrets.ts';

export async function joinGame(context: Context, request: Request<typeof routes.joinGame>): Promise<Answer> {
  const key = idempotencyKey(request.headers);
  if (!key)
    throw invalid('Send an "Idempotency-Key" header with a random UUID, so that a lost answer can\'t lose your seat.');

  const outcome = await execute(context, request.params.id, (game) => {
    if (game.invite !== hashOf(request.body.invite.trim())) {
      throw new ProblemError('unauthorized', "The invite is not this game's. Ask the game's creator for it.");
    }
    return { type: 'join', tokenHash: hashOf(guestSeat(key, game).token) };
  });
  const game = unlessRefused(outcome);
  const body: SeatedGame = { game: viewOf(game), seats: [guestSeat(key, game)] };
  return json(statusFor(outcome), body);
}

function guestSeat(key: string, { nonce, options }: Game): Seat {
  const player = other(options.player);
  return { player, token: tokenFor(key, nonce, player) };
}
