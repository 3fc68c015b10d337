import { seedOf } from '../../core/bot/dice.ts';
import { extendTurn } from '../../core/rules/clock.ts';
import { accepted, type Change, withoutMoves } from '../../core/rules/commands.ts';
import { botOf, type GameState, turnOf } from '../../core/rules/game.ts';
import { surroundingsIn } from '../../core/rules/lookup.ts';
import { mark, startTurn } from '../../core/rules/turns.ts';
import type { Head } from '../store/head.ts';
import type { Context } from './context.ts';

/** The later deadline to commit first, if `change` is a move after which the bot might think past the present one. */
export function extensionFor({ bot }: Context, game: GameState, change: Change, time: number): Change | undefined {
  if (change.moves.length === 0 || game.nonce !== change.game.nonce || !isBotsTurn(change.game)) return undefined;
  if ((game.deadline ?? Infinity) - time >= (bot?.longestMs() ?? 0)) return undefined;
  const extended = extendTurn(game);
  return extended && accepted(withoutMoves(extended)).change;
}

const isBotsTurn = (game: GameState): boolean => botOf(game)?.player === turnOf(game);

/**
 * Adds the bot's move to a change that leaves the bot to move, so that one write commits both and it can't move twice.
 * Its opponent's time starts when it has finished thinking.
 */
export async function withBotsMove(
  { bot, store, now }: Context,
  before: Head | undefined,
  change: Change,
): Promise<Change> {
  const { game } = change;
  if (!game.options.level || !isBotsTurn(game)) return change;
  if (!bot) throw new Error('This function has no bot.');
  // The bot plays only on boards whose heads are whole.
  const moves = before?.game.nonce === game.nonce ? [...before.log, ...change.moves] : change.moves;
  const started = performance.now();
  const cell = await bot.think(game.options, moves, game.options.level, seedOf(game.nonce));
  store.addTime(performance.now() - started);
  return startTurn(mark(change, cell, surroundingsIn(game.options.size, moves, cell)), now());
}
