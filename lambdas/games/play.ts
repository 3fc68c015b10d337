// The handlers of a game under way.

import { canStillWin } from '../../core/bot/choose-move.ts';
import type { History } from '../../core/contract/answers.ts';
import type { DrawCommand, SeatCommand } from '../../core/rules/commands.ts';
import { numbered } from '../../core/rules/game.ts';
import { type Answer, json, unlessKnown } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import { takeSeat } from '../kernel/admission.ts';
import type { Context } from '../kernel/context.ts';
import { execute, readGame } from '../kernel/loop.ts';
import { statusFor, unlessRefused } from '../kernel/refusals.ts';
import { hashOf } from '../kernel/secrets.ts';
import { receiptOf, tagOf, viewOf } from '../kernel/view.ts';

export async function playMove(context: Context, request: Request<'playMove'>): Promise<Answer> {
  const { id, number } = request.params;
  const { row, col, player } = request.body;
  const token = hashOf(request.headers.authorization);
  const cell = { row, col };
  const outcome = await execute(context, id, { type: 'move', token, number, cell, player });
  return json(statusFor(outcome), receiptOf(unlessRefused(outcome), numbered(number, cell)));
}

export const resign = (context: Context, { params, headers }: Request<'resign'>): Promise<Answer> =>
  answerWithGame(context, params.id, { type: 'resign', token: hashOf(headers.authorization) });

export const cancel = (context: Context, { params, headers }: Request<'cancel'>): Promise<Answer> =>
  answerWithGame(context, params.id, { type: 'cancel', token: hashOf(headers.authorization) });

export async function accept(context: Context, { params, headers }: Request<'accept'>): Promise<Answer> {
  const outcome = await takeSeat(context, params.id, { type: 'sit_down', token: hashOf(headers.authorization) });
  return json(200, viewOf(unlessRefused(outcome)));
}

export function agreeDraw(context: Context, { params, headers }: Request<'agreeDraw'>): Promise<Answer> {
  const { id, moveCount } = params;
  const botAgrees: DrawCommand['botAgrees'] = (...position) => !canStillWin(...position);
  return answerWithGame(context, id, {
    type: 'agree_draw',
    token: hashOf(headers.authorization),
    moveCount,
    botAgrees,
  });
}

async function answerWithGame(context: Context, id: string, command: SeatCommand): Promise<Answer> {
  return json(200, viewOf(unlessRefused(await execute(context, id, command))));
}

export async function getGame(context: Context, request: Request<'getGame'>): Promise<Answer> {
  const head = await readGame(context, request.params.id);
  return unlessKnown(request.headers['if-none-match'], tagOf(head), (headers) => json(200, viewOf(head), headers));
}

export async function listMoves(context: Context, request: Request<'listMoves'>): Promise<Answer> {
  const { after, limit } = request.query;
  const head = await readGame(context, request.params.id);
  const cells = await context.store.moves(head, after, after + limit);
  const history: History = {
    moves: cells.map((cell, index) => numbered(after + index + 1, cell)),
    next: after + limit < head.game.moveCount ? after + limit : null,
  };
  return json(200, history);
}
