import { boardOf } from '../contract/options.ts';
import { ProblemError } from '../contract/problems.ts';
import type { routes } from '../contract/routes.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import { IllegalMoveError, judge } from '../rules/index.ts';

export function judgeMoves({ body }: Request<typeof routes.judge>): Answer {
  try {
    return json(200, judge(body.moves, boardOf(body)));
  } catch (error) {
    if (!(error instanceof IllegalMoveError)) throw error;
    throw new ProblemError('illegal_move', error.message, { move: error.move, reason: error.reason });
  }
}
