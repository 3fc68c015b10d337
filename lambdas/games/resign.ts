import type { routes } from '../contract/routes.ts';
import { viewOf } from '../contract/view.ts';
import { type Answer, json } from '../http/answer.ts';
import { bearerToken } from '../http/headers.ts';
import type { Request } from '../http/request.ts';
import { type Context, execute } from './loop.ts';
import { unlessRefused } from './refusals.ts';
import { seatOf } from './secrets.ts';

export async function resign(context: Context, request: Request<typeof routes.resign>): Promise<Answer> {
  const token = bearerToken(request.headers);
  const outcome = await execute(context, request.params.id, (game) => ({ type: 'resign', seat: seatOf(game, token) }));
  return json(200, viewOf(unlessRefused(outcome)));
}
