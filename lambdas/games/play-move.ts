import { invalid } from '../contract/parse.ts';
import type { routes } from '../contract/routes.ts';
import { receiptOf } from '../contract/view.ts';
import { type Answer, json } from '../http/answer.ts';
import { bearerToken } from '../http/headers.ts';
import type { Request } from '../http/request.ts';
import { numbered } from '../rules/game.ts';
import { type Context, executeMove } from './loop.ts';
import { statusFor, unlessRefused } from './refusals.ts';
import { seatOf } from './secrets.ts';

export async function playMove(context: Context, request: Request<typeof routes.playMove>): Promise<Answer> {
  const { id, number } = request.params;
  const { row, col, player } = request.body;
  const cell = { row, col };
  const outcome = await executeMove(context, id, number, (game) => {
    const seat = seatOf(game, bearerToken(request.headers));
    if (player && player !== seat) throw invalid(`"player" is ${player}, but the token is seat ${seat}'s.`);
    return { type: 'move', seat, number, cell };
  });
  return json(statusFor(outcome), receiptOf(unlessRefused(outcome), numbered(number, cell)));
}
