import type { Board, Cell } from '../rules/board.ts';
import { type ListedMove, unfinished } from '../rules/judge.ts';
import { BOARD_OPTIONS, boardOf, type Given, refuseUnknown, requireBotSize, wholeOption } from '../rules/options.ts';
import { type Advice, advise } from './choose-move.ts';
import { type Effort, workFor } from './effort.ts';

export type HintOptions = Given<Board & { seed: number; effort: Effort }>;

/**
 * What the bot's level `best` would play after these moves, and how the game ends for that side where that is proved.
 * The same arguments give the same answer. With an `effort`, it thinks longer than the API does.
 * @throws IllegalMoveError if a move is illegal or ends the game, or RangeError for a malformed list or option.
 */
export function hint(moves: readonly ListedMove[], options: HintOptions = {}): Advice {
  const question = questionOf(moves, options);
  return advise(...question, options.effort == null ? undefined : workFor(options.effort));
}

/** The checked arguments of `advise`. */
export function questionOf(moves: readonly ListedMove[], options: HintOptions): [Board, Cell[], seed: number] {
  refuseUnknown(options, [...BOARD_OPTIONS, 'seed', 'effort']);
  const board = boardOf(options);
  requireBotSize(board);
  const seed = wholeOption('seed', options.seed ?? 0);
  return [board, unfinished(board, moves), seed];
}
