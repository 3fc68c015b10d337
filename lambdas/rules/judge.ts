import { DEFAULT_SIZE, other, type Player, type Winner } from './board.ts';
import { TicTacToe } from './tic-tac-toe.ts';

export const VERDICTS = ['A', 'B', 'Draw', 'Pending'] as const;
export type Verdict = (typeof VERDICTS)[number];

export type ListedMove = readonly [row: number, col: number, player?: Player | null];

export interface JudgeOptions {
  readonly size?: number | null;
  readonly inARow?: number | null;
}

export interface Judgement {
  readonly verdict: Verdict;
  /** For each move, who won with it, or 0. */
  readonly winners: Winner[];
}

/**
 * Plays a list of moves from the empty board. The first is player 1's unless it says otherwise.
 * @throws IllegalMoveError for the first illegal move.
 */
export function judge(moves: readonly ListedMove[], options: JudgeOptions = {}): Judgement {
  const game = new TicTacToe(options.size ?? DEFAULT_SIZE, options);
  let turn = moves[0]?.[2] ?? 1;
  const winners = moves.map(([row, col, player]) => {
    const winner = game.move(row, col, player ?? turn);
    turn = other(turn);
    return winner;
  });
  const winner = winners.at(-1);
  if (winner) return { verdict: winner === 1 ? 'A' : 'B', winners };
  return { verdict: game.over ? 'Draw' : 'Pending', winners };
}
