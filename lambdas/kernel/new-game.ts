// What the handlers that make games have in common.
import type { GameWithSeats } from '../../core/contract/answers.ts';
import type { Origin } from '../../core/rules/game.ts';
import { type Options, optionsOf } from '../../core/rules/options.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import type { Head } from '../store/head.ts';
import { type Context, expiryOf } from './context.ts';
import { newNonce } from './secrets.ts';
import { viewOf } from './view.ts';

/** What tells a game from an earlier one with the same id, and how long it is kept. */
export type Creation = Pick<Origin, 'nonce' | 'createdAt' | 'expiresAt'>;

/** For a game that is made now. */
export function newCreation(context: Context): Creation {
  const createdAt = context.now();
  return { nonce: newNonce(), createdAt, expiresAt: expiryOf(context, createdAt) };
}

export const optionsIn = ({ moves, ...given }: Request<'createGame'>['body']): Options =>
  optionsOf({ ...given, opening: moves.length });

export function seatedAnswer(isNew: boolean, head: Head, secrets: Omit<GameWithSeats, 'game'>): Answer {
  const body: GameWithSeats = { game: viewOf(head), ...secrets };
  return json(isNew ? 201 : 200, body, { location: `/v1/games/${head.game.id}` });
}
