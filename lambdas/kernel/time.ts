// What the passing of time has done to a game. It is committed before any command is decided.
import { creditOutages, type Outage, startOfTurn } from '../../core/rules/clock.ts';
import { accepted, type Command, type Decision, withoutMoves } from '../../core/rules/commands.ts';
import { needOf, overdue } from '../../core/rules/decide.ts';
import { botOf, type GameState, isExpired } from '../../core/rules/game.ts';
import type { Context } from './context.ts';

export interface Elapsed {
  /** What must be committed first: the later deadline after an outage, or else the end that the deadline has decided. */
  readonly step?: Decision;
  /** The game to decide on. During an outage its time stands still, which is stored only with the next change. */
  readonly game?: GameState;
}

export async function elapse(context: Context, stored: GameState, command: Command, now: number): Promise<Elapsed> {
  const outages = await outagesFor(context, stored, command, now);
  const ended = outages.filter(({ to }) => to !== null);
  const credited = creditOutages(stored, ended, now);
  if (credited !== stored) return { step: accepted(withoutMoves(credited)), game: stored };
  const game = creditOutages(stored, outages, now);
  return { step: overdue(game, now), game };
}

async function outagesFor(
  { store }: Context,
  game: GameState,
  command: Command,
  now: number,
): Promise<readonly Outage[]> {
  const start = startOfTurn(game);
  if (start === null || isExpired(game, now)) return [];
  // A loss can't be taken back, so it never rests on what the process remembers.
  if (overdue(game, now)) return store.outages.since(start, now);
  // Such a move ends the turn, and nothing is left that an outage could have changed.
  const isSimplyInTime = !game.remainingMs && !botOf(game) && needOf(game, command, now).cell;
  return isSimplyInTime ? [] : store.outages.recall(start, now);
}
