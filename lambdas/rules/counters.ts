import type { Cell, Player } from './board.ts';

/**
 * The signed counters by line: rows are lines 0 to n − 1, columns n to 2n − 1, the diagonal 2n and the anti-diagonal
 * 2n + 1. An absent counter is zero, so the largest board costs nothing to set up.
 */
export type Counters = ReadonlyMap<number, number>;

export const lineCount = (size: number): number => 2 * size + 2;

export const rowAndColumn = (size: number, { row, col }: Cell): [number, number] => [row, size + col];

export const diagonals = (size: number): [number, number] => [2 * size, 2 * size + 1];

/** The two to four lines that a cell is on. */
export function linesThrough(size: number, cell: Cell): number[] {
  const lines: number[] = rowAndColumn(size, cell);
  const [diagonal, antiDiagonal] = diagonals(size);
  if (cell.row === cell.col) lines.push(diagonal);
  if (cell.row + cell.col === size - 1) lines.push(antiDiagonal);
  return lines;
}

/** Counts a mark on its lines, +1 for player 1 and −1 for player 2, and says whether one of them reached ±size. */
export function count(counters: Map<number, number>, size: number, cell: Cell, player: Player): boolean {
  const step = player === 1 ? 1 : -1;
  let complete = false;
  for (const line of linesThrough(size, cell)) {
    const value = (counters.get(line) ?? 0) + step;
    counters.set(line, value);
    complete ||= value === step * size;
  }
  return complete;
}
