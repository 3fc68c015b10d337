// The handlers that give out seats.

import { randomUUID } from 'node:crypto';
import type { GameWithSeats } from '../../core/contract/answers.ts';
import { other, type Player } from '../../core/rules/board.ts';
import type { Origin } from '../../core/rules/game.ts';
import { unfinished } from '../../core/rules/judge.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import { takeSeat } from '../kernel/admission.ts';
import type { Context } from '../kernel/context.ts';
import { type Creation, newCreation, optionsIn, seatedAnswer } from '../kernel/new-game.ts';
import { keyReused, statusFor, unlessRefused } from '../kernel/refusals.ts';
import { asNewcomer, callerOf, gameIdFor, hashOf, inviteFor, leaguesIn, seatFor } from '../kernel/secrets.ts';
import { viewOf } from '../kernel/view.ts';

export async function createGame(context: Context, request: Request<'createGame'>): Promise<Answer> {
  const { moves, name } = request.body;
  const { 'idempotency-key': key, 'user-key': userKey } = request.headers;
  const options = optionsIn(request.body);
  const caller = callerOf(key ?? randomUUID(), userKey, name);
  const opening = unfinished(options, moves, 1);
  const id = gameIdFor(caller.key);
  const creation = newCreation(context);
  const newcomer = asNewcomer(caller);
  if (key && (await context.store.lobby.ticket(id))) throw keyReused();
  const players: Player[] = options.opponent === 'local' ? [1, 2] : [options.player];
  const inviteTo = (game: Creation): string | undefined =>
    options.opponent === 'invite' ? inviteFor(userKey ?? caller.key, game) : undefined;
  const invite = inviteTo(creation);
  const holder = (seat: Player) => (players.includes(seat) ? newcomer(creation, seat) : null);
  const origin: Origin = {
    ...creation,
    id,
    options,
    leagues: leaguesIn(request.headers),
    seats: { 1: holder(1), 2: holder(2) },
    invite: invite ? hashOf(invite) : null,
    awaited: invite ? other(options.player) : 0,
  };

  const head = unlessRefused(await takeSeat(context, id, { type: 'create', newcomer, draft: { origin, opening } }));
  const seats = players.map((player) => seatFor(caller, head.game, player));
  // The nonce shows whether this request made the game, even if DynamoDB's reply to that write was lost.
  return seatedAnswer(head.game.nonce === creation.nonce, head, { seats, invite: inviteTo(head.game) });
}

export async function joinGame(context: Context, { params, headers, body }: Request<'joinGame'>): Promise<Answer> {
  const caller = callerOf(headers['idempotency-key'], headers['user-key'], body.name);
  const invite = hashOf(body.invite.trim());
  const outcome = await takeSeat(context, params.id, { type: 'join', invite, newcomer: asNewcomer(caller) });
  const head = unlessRefused(outcome);
  const seated: GameWithSeats = {
    game: viewOf(head),
    seats: [seatFor(caller, head.game, other(head.game.options.player))],
  };
  return json(statusFor(outcome), seated);
}
