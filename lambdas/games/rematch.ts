import type { GameWithSeats } from '../../core/contract/answers.ts';
import { invalid } from '../../core/contract/parse.ts';
import { other, type Player } from '../../core/rules/board.ts';
import { type GameState, type Origin, seatOf, usersOf } from '../../core/rules/game.ts';
import { isBetweenTwo } from '../../core/rules/options.ts';
import type { Answer } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import { takeSeat } from '../kernel/admission.ts';
import type { Context } from '../kernel/context.ts';
import { eraseFromRematch } from '../kernel/erase.ts';
import { execute } from '../kernel/loop.ts';
import { type Creation, newCreation, seatedAnswer } from '../kernel/new-game.ts';
import { rejectionOf, unlessRefused } from '../kernel/refusals.ts';
import { hashOf, leaguesIn, rematchIdFor } from '../kernel/secrets.ts';

/** Ask the old game, sit down in the new one, and name it in the old one. Either player can repeat each step. */
export async function rematch(context: Context, request: Request<'rematch'>): Promise<Answer> {
  const token = hashOf(request.headers.authorization);
  const finished = unlessRefused(await execute(context, request.params.id, { type: 'ask_rematch', token }));
  const old = finished.game;
  const id = rematchIdFor(old);
  const player = seatOf(old, token) === 1 ? 2 : 1;
  const swapped = swapSides(old, player, request.body.waitSeconds);
  // Without the key, two seats could play each other in the league for ever.
  const sent = leaguesIn(request.headers);
  const leagues = old.leagues.filter((league) => sent.includes(league));

  // If the old game already names its rematch, that was created once. It may have expired since, and must not come
  // back.
  const origin = old.rematch ? undefined : { ...newCreation(context), id, leagues, ...swapped };
  const draft = origin && { origin, opening: await context.store.moves(finished, 0, old.options.opening) };
  const head = unlessRefused(await takeSeat(context, id, { type: 'sit_down', token, draft }));
  // Refused only if the old game has just expired, which takes nothing from the new one.
  const named = origin && (await execute(context, old.id, { type: 'name_rematch', id, nonce: old.nonce })).head;

  // The rematch has copied the users. If one of them was erased meanwhile, their erasure may have missed it.
  const erased =
    named?.game.nonce === old.nonce ? usersOf(old).filter((user) => !usersOf(named.game).includes(user)) : [];
  for (const user of erased) await eraseFromRematch(context, user, head);
  if (erased.length > 0) throw rejectionOf('game_over', named);

  const seats: GameWithSeats['seats'] = [{ player, token: request.headers.authorization }];
  return seatedAnswer(head.game.nonce === origin?.nonce, head, { seats });
}

function swapSides(
  { options, seats }: GameState,
  asker: Player,
  waitSeconds?: number | null,
): Omit<Origin, 'id' | 'leagues' | keyof Creation> {
  const waits = isBetweenTwo(options);
  if (waitSeconds && !waits) throw invalid('Leave out "waitSeconds": the rematch of this game starts at once.');
  return {
    options: { ...options, player: other(options.player), waitSeconds: waitSeconds ?? options.waitSeconds },
    seats: { 1: seats[2], 2: seats[1] },
    invite: null,
    awaited: waits ? other(asker) : 0,
  };
}
