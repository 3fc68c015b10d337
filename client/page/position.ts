import type { Board, Cell, Player } from '../../lambdas/rules/board.ts';
import { type Counters, count } from '../../lambdas/rules/counters.ts';
import { DIRECTIONS } from '../../lambdas/rules/win.ts';
import type { Move } from '../index.ts';

/** The board after some moves. The counters come from the server's own rule. */
export interface Position extends Board {
  readonly counters: Counters;
  readonly last: Move | undefined;
  /** The runs with which the last move won, each from end to end. One move can complete several. */
  readonly runs: readonly (readonly Cell[])[];
  markAt(cell: Cell): Player | undefined;
}

export function positionAfter({ size, inARow }: Board, moves: readonly Move[]): Position {
  const marks = new Map<string, Player>();
  const counters = new Map<number, number>();
  for (const move of moves) {
    marks.set(`${move.row},${move.col}`, move.player);
    count(counters, size, move, move.player);
  }
  const markAt = ({ row, col }: Cell): Player | undefined => marks.get(`${row},${col}`);

  function runThrough(move: Move, [down, right]: readonly [number, number]): Cell[] {
    const at = (steps: number): Cell => ({ row: move.row + steps * down, col: move.col + steps * right });
    let [from, to] = [0, 0];
    while (markAt(at(from - 1)) === move.player) from--;
    while (markAt(at(to + 1)) === move.player) to++;
    return Array.from({ length: to - from + 1 }, (_, index) => at(from + index));
  }

  const last = moves.at(-1);
  const runs = last ? DIRECTIONS.map((step) => runThrough(last, step)).filter((run) => run.length >= inARow) : [];
  return { size, inARow, counters, last, runs, markAt };
}
