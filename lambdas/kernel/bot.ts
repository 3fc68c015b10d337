import { seedOf } from '../../core/bot/dice.ts';
import { Rejection } from '../../core/contract/problems.ts';
import { extendTurn, resumeTurn } from '../../core/rules/clock.ts';
import { accepted, type Change, withoutMoves } from '../../core/rules/commands.ts';
import { botOf, type GameState, turnOf } from '../../core/rules/game.ts';
import { surroundingsIn } from '../../core/rules/lookup.ts';
import { mark, startTurn } from '../../core/rules/turns.ts';
import type { Head } from '../store/head.ts';
import { unlessUnavailable } from '../store/table.ts';
import type { Context } from './context.ts';

/** How long a client has to send a move again that the bot was too busy for. */
export const RESEND_MS = 5000;

/** The later deadline to commit first, if `change` is a move after which the bot might think past the present one. */
export function extensionFor({ bot }: Context, game: GameState, change: Change, time: number): Change | undefined {
  if (change.moves.length === 0 || game.nonce !== change.game.nonce || !isBotsTurn(change.game)) return undefined;
  if ((game.deadline ?? Infinity) - time >= (bot?.longestMs() ?? 0)) return undefined;
  const extended = extendTurn(game);
  return extended && accepted(withoutMoves(extended)).change;
}

export const isBotsTurn = (game: GameState): boolean => botOf(game)?.player === turnOf(game);

/**
 * Adds the bot's move to a change that leaves the bot to move, so that one write commits both and it can't move twice.
 * Its opponent's time starts when it has finished thinking.
 */
export async function withBotsMove(
  { bot, store, now }: Context,
  before: Head | undefined,
  change: Change,
  askedAt: number,
): Promise<Change> {
  const { game } = change;
  if (!game.options.level || !isBotsTurn(game)) return change;
  if (!bot) throw new Error('This function has no bot.');
  // The bot plays only on boards whose heads are whole.
  const played = before?.game.nonce === game.nonce ? before : undefined;
  const moves = [...(played?.log ?? []), ...change.moves];
  const started = performance.now();
  try {
    const cell = await bot.think(game.options, moves, game.options.level, seedOf(game.nonce));
    store.addTime(performance.now() - started);
    return startTurn(mark(change, cell, surroundingsIn(game.options.size, moves, cell)), now());
  } catch (error) {
    store.addTime(performance.now() - started);
    // The bot was too busy, so the player's time goes on from where it stood once the move can have been sent again.
    const resumed = error instanceof Rejection && played && resumeTurn(played.game, askedAt, now() + RESEND_MS);
    if (resumed) await store.commit(played, accepted(withoutMoves(resumed)).change).catch(unlessUnavailable);
    throw error;
  }
}
