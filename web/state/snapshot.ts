import type { Move } from '../../client/index.ts';
import type { Board, Cell, Player } from '../../core/rules/board.ts';
import { type Counters, count } from '../../core/rules/counters.ts';
import { cellsOf, type MarkAt, winningRuns } from '../../core/rules/win.ts';

/** The board after some moves. The counters and runs come from the server's own rules. */
export interface Snapshot extends Board {
  readonly counters: Counters;
  readonly last: Move | undefined;
  /** The runs with which the last move won, each from end to end. One move can complete several. */
  readonly runs: readonly (readonly Cell[])[];
  /** The last move would have won, but for the rule that a run must be exact. */
  readonly isTooLong: boolean;
  readonly markAt: MarkAt;
}

export function snapshotAfter({ size, inARow, exact }: Board, moves: readonly Move[]): Snapshot {
  const marks = new Map<string, Player>();
  const counters = new Map<number, number>();
  for (const move of moves) {
    marks.set(`${move.row},${move.col}`, move.player);
    count(counters, size, move, move.player);
  }
  const markAt: MarkAt = ({ row, col }) => marks.get(`${row},${col}`) ?? 0;
  const last = moves.at(-1);
  const runsIf = (isExact: boolean): Cell[][] =>
    last ? winningRuns({ size, inARow, exact: isExact }, counters, markAt, last, last.player).map(cellsOf) : [];
  const runs = runsIf(exact);
  const isTooLong = exact && runs.length === 0 && runsIf(false).length > 0;
  return { size, inARow, exact, counters, last, runs, isTooLong, markAt };
}

/** Whether no move can follow. */
export const isDecided = ({ size, last, runs }: Snapshot): boolean => runs.length > 0 || last?.number === size * size;
