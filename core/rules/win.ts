import type { Area, Board, Cell, Player, Run, Winner } from './board.ts';
import { type Counters, endsOf, linesThrough } from './counters.ts';

/** Whose mark a cell holds: 0 if it is empty or off the board. */
export type MarkAt = (cell: Cell) => Winner;

/** One step down and right along a row, a column and the two diagonals. */
export const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

/**
 * The runs with which a player's mark on `cell` wins: mostly none. `counters` must include that mark.
 * A full line is found from them alone. They can't see a shorter run, so for that this walks outwards from the mark.
 */
export function winningRuns(board: Board, counters: Counters, markAt: MarkAt, cell: Cell, player: Player): Run[] {
  const { size, inARow, exact } = board;
  const runs: Run[] = [];
  if (inARow === size) {
    const full = player === 1 ? size : -size;
    for (const line of linesThrough(size, cell)) if (counters.get(line) === full) runs.push(endsOf(size, line));
    return runs;
  }
  for (const [down, right] of DIRECTIONS) {
    const at = (steps: number): Cell => ({ row: cell.row + steps * down, col: cell.col + steps * right });
    let back = 0;
    let ahead = 0;
    while (markAt(at(back - 1)) === player) back--;
    while (markAt(at(ahead + 1)) === player) ahead++;
    const length = ahead - back + 1;
    if (exact ? length === inARow : length >= inARow) runs.push({ from: at(back), to: at(ahead) });
  }
  return runs;
}

/** Where the marks lie that `winningRuns` may ask about. Under `exact`, one cell further shows that a run is too long. */
export function reachOf({ size, inARow, exact }: Board, { row, col }: Cell): Area {
  const reach = inARow === size ? 0 : inARow - (exact ? 0 : 1);
  return {
    from: { row: Math.max(row - reach, 0), col: Math.max(col - reach, 0) },
    to: { row: Math.min(row + reach, size - 1), col: Math.min(col + reach, size - 1) },
  };
}

/** Every cell of a run, from end to end. */
export function cellsOf({ from, to }: Run): Cell[] {
  const down = to.row - from.row;
  const right = to.col - from.col;
  return Array.from({ length: Math.max(down, right) + 1 }, (_, steps) => ({
    row: from.row + steps * Math.sign(down),
    col: from.col + steps * Math.sign(right),
  }));
}
