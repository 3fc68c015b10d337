// The board as one array with a wall around it, so that a walk along a line needs no bounds.
import { type Board, type Cell, type Player, playerOf } from '../rules/board.ts';
import type { Dice } from './dice.ts';

/** An index into `Grid.marks`. Square 0 is in the wall, so it stands for "none". */
export type Square = number;

export const WALL = 3;

const NO_SPAN = 1 << 12;

export interface Grid {
  readonly size: number;
  readonly inARow: number;
  readonly exact: boolean;
  /** 0 for a free square, a player, or `WALL`. */
  readonly marks: Uint8Array;
  /** From a square to the next along a row, a column and the two diagonals. */
  readonly steps: readonly number[];
}

export const squareOf = (size: number, { row, col }: Cell): Square => (row + 1) * (size + 1) + col + 1;

export const cellOf = (size: number, square: Square): Cell => ({
  row: Math.floor(square / (size + 1)) - 1,
  col: (square % (size + 1)) - 1,
});

export function gridAfter({ size, inARow, exact }: Board, moves: readonly Cell[]): Grid {
  const marks = new Uint8Array((size + 2) * (size + 1) + 1).fill(WALL);
  for (let row = 0; row < size; row++) {
    const first = squareOf(size, { row, col: 0 });
    marks.fill(0, first, first + size);
  }
  for (const [index, move] of moves.entries()) marks[squareOf(size, move)] = playerOf(index + 1);
  return { size, inARow, exact, marks, steps: [1, size + 1, size + 2, size] };
}

/** How far along a line a mark can change what another would make. */
export const reachOf = ({ inARow, exact }: Grid): number => (exact ? inARow : inARow - 1);

export function freeSquares({ marks }: Grid): Square[] {
  const free: Square[] = [];
  for (let square = 0; square < marks.length; square++) if (!marks[square]) free.push(square);
  return free;
}

/**
 * How near to a win along one line a player's mark on a free square would bring them: read it with `lacking` and `ways`.
 * It looks at every span through the square, which is `inARow` squares side by side that the player could win with.
 */
export function prospect({ marks, inARow, exact }: Grid, square: Square, step: number, player: Player): number {
  let first = square;
  for (let room = 1; room < inARow && (marks[first - step] || player) === player; room++) first -= step;

  let fewest = NO_SPAN;
  let count = 0;
  let gaps = 0;
  let length = 0;
  let lastGap = 0;
  let lastCounted = 0;
  for (let last = first; first <= square && (marks[last] || player) === player; last += step) {
    if (!marks[last] && last !== square) {
      gaps++;
      lastGap = last;
    }
    if (++length < inARow) continue;
    const overlong = exact && (marks[first - step] === player || marks[last + step] === player);
    // Two spans that lack the very same squares are one way to win.
    if (!overlong && (gaps < fewest || (gaps === fewest && lastGap !== lastCounted))) {
      count = gaps < fewest ? 1 : count + 1;
      fewest = gaps;
      lastCounted = lastGap;
    }
    if (!marks[first] && first !== square) gaps--;
    first += step;
  }
  return (fewest << 8) | count;
}

/** The fewest further marks that would fill a span: more than any board has room for, if there is no span. */
export const lacking = (prospect: number): number => prospect >> 8;

/** How many different sets of so few marks would. */
export const ways = (prospect: number): number => prospect & 255;

/** Whether the player has a span that they can fill with the turns that they have left. */
export function hasSpanLeft(grid: Grid, player: Player, turn: Player): boolean {
  const free = freeSquares(grid);
  const turnsLeft = (free.length + (player === turn ? 1 : 0)) >> 1;
  return free.some((square) => grid.steps.some((step) => lacking(prospect(grid, square, step, player)) < turnsLeft));
}

/** The free squares, hottest first. Luck settles close calls. */
export function byHeat(grid: Grid, luck: Dice): Square[] {
  return freeSquares(grid)
    .map((square) => ({ square, worth: heat(grid, square) * (100 + luck(10)) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ square }) => square);
}

/** What a mark on a free square would build on, plus what it would spoil, however far a win is. 0 if it can't matter. */
function heat(grid: Grid, square: Square): number {
  let sum = 0;
  for (const step of grid.steps) {
    for (let player = 1; player <= 2; player++) {
      const found = prospect(grid, square, step, player === 1 ? 1 : 2);
      if (ways(found)) sum += (grid.inARow - lacking(found)) ** 3 * (4 + Math.min(ways(found), 4));
    }
  }
  return sum;
}
