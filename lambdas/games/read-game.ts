import type { History } from '../contract/answers.ts';
import type { routes } from '../contract/routes.ts';
import { viewOf } from '../contract/view.ts';
import { type Answer, json } from '../http/answer.ts';
import { alreadyHas } from '../http/headers.ts';
import type { Request } from '../http/request.ts';
import { type Context, readGame } from './loop.ts';

export async function getGame(context: Context, request: Request<typeof routes.getGame>): Promise<Answer> {
  const game = await readGame(context, request.params.id);
  const tag = `${game.nonce}.${game.version}`;
  const headers = { etag: `"${tag}"`, 'cache-control': 'no-cache' };
  return alreadyHas(request.headers, tag) ? { statusCode: 304, headers } : json(200, viewOf(game), headers);
}

export async function listMoves(context: Context, request: Request<typeof routes.listMoves>): Promise<Answer> {
  const { after, limit } = request.query;
  const game = await readGame(context, request.params.id);
  const moves = await context.store.listMoves(game, after, limit);
  const history: History = { moves, next: after + limit < game.moveCount ? after + limit : null };
  return json(200, history);
}
