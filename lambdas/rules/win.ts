import type { Board, Cell, Player, Winner } from './board.ts';
import { count } from './counters.ts';

/** Whose mark a cell holds: 0 if it is empty or off the board. */
export type MarkAt = (cell: Cell) => Winner;

/** One step down and right along a row, a column and the two diagonals. */
export const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

/** Adds a new mark to `counters`, and says whether it wins. Looks at other marks only where `inARow < size`. */
export function countAndWin(
  board: Board,
  counters: Map<number, number>,
  markAt: MarkAt,
  cell: Cell,
  player: Player,
): boolean {
  const completesLine = count(counters, board.size, cell, player);
  return board.inARow === board.size ? completesLine : completesRun(board.inARow, markAt, cell, player);
}

/** A counter can't see a run shorter than its line, so this walks outwards from the new mark. */
function completesRun(inARow: number, markAt: MarkAt, { row, col }: Cell, player: Player): boolean {
  const reach = (down: number, right: number): number => {
    let steps = 1;
    while (steps < inARow && markAt({ row: row + down * steps, col: col + right * steps }) === player) steps++;
    return steps - 1;
  };
  return DIRECTIONS.some(([down, right]) => 1 + reach(down, right) + reach(-down, -right) >= inARow);
}
