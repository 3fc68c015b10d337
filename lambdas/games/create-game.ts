import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Seat, SeatedGame } from '../contract/answers.ts';
import { optionsOf } from '../contract/options.ts';
import { ProblemError } from '../contract/problems.ts';
import type { routes } from '../contract/routes.ts';
import { viewOf } from '../contract/view.ts';
import { type Answer, json } from '../http/answer.ts';
import { idempotencyKey } from '../http/headers.ts';
import type { Request } from '../http/request.ts';
import { other, type Player } from '../rules/board.ts';
import type { Game, Origin } from '../rules/game.ts';
import { newGame } from '../rules/play.ts';
import { establish } from './loop.ts';
import { type CreatingContext, newOrigin } from './origin.ts';
import { gameIdFor, hashOf, inviteFor, seedOf, tokenFor } from './secrets.ts';

export async function createGame(
  context: CreatingContext,
  request: Request<typeof routes.createGame>,
): Promise<Answer> {
  const options = optionsOf(request.body);
  const key = idempotencyKey(request.headers) ?? randomUUID();
  const proposed = propose(key, newOrigin(context, gameIdFor(key), options));

  const game = await establish(context, proposed);
  if (!isDeepStrictEqual(game.options, options)) {
    throw new ProblemError(
      'key_reused',
      'This Idempotency-Key made a game with other options. Use a fresh key for a new game.',
    );
  }
  const body: SeatedGame = { game: viewOf(game), ...secretsOf(key, game) };
  return json(game.nonce === proposed.nonce ? 201 : 200, body, { location: `/v1/games/${game.id}` });
}

function propose(key: string, origin: Origin): Game {
  const { seats, invite } = secretsOf(key, origin);
  const hashes: Record<Player, string | null> = { 1: null, 2: null };
  for (const { player, token } of seats) hashes[player] = hashOf(token);
  const awaited = invite ? other(origin.options.player) : 0;
  return newGame({ ...origin, invite: invite ? hashOf(invite) : null }, hashes, awaited, seedOf(origin.nonce));
}

/** What the creator is given. */
function secretsOf(key: string, { nonce, options }: Origin): { seats: Seat[]; invite?: string } {
  const players: Player[] = options.opponent === 'local' ? [1, 2] : [options.player];
  const seats = players.map((player) => ({ player, token: tokenFor(key, nonce, player) }));
  return options.opponent === 'invite' ? { seats, invite: inviteFor(key, nonce) } : { seats };
}
