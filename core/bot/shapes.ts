// What a mark on a free square would make. The names are gomoku's, whatever `inARow` is: a five wins, a four lacks one
// mark, a three two, and a two three. An open one can be completed in more ways than one.
import type { Player } from '../rules/board.ts';
import { type Grid, lacking, prospect, type Square, ways } from './grid.ts';

/** Along one line: 0 nothing, 1 two, 2 open two, 3 three, 4 open three, 5 four, 6 open four, 7 five. */
export type Shape = number;

export const FOUR_SHAPE = 5;

/** Player 1's shape from bit 0, and player 2's from bit 12. */
export const shapesAt = (grid: Grid, square: Square, step: number): number =>
  shapeAt(grid, square, step, 1) | (shapeAt(grid, square, step, 2) << 12);

function shapeAt(grid: Grid, square: Square, step: number, player: Player): Shape {
  const found = prospect(grid, square, step, player);
  if (lacking(found) > 3) return 0;
  return lacking(found) ? 7 - 2 * lacking(found) + (ways(found) > 1 ? 1 : 0) : 7;
}

/** A square's two best shapes as one number, which is higher for a stronger square. */
export type Rank = number;

const rankOf = (best: Shape, second: Shape): Rank => (best * (best + 1)) / 2 + second;

/** The lowest ranks with an open two, a three, and an open three. */
export const OPEN_TWO = 3;
export const THREE = 6;
export const OPEN_THREE = 10;
/** The lowest rank with a four, and the lowest with a three as well. */
export const FOUR = 15;
export const FOUR_AND_THREE = 18;
/** A double threat: an open four or two fours, of which only one end can be blocked. */
export const FORK = 20;
export const FIVE = 21;
export const RANKS = 22;

let ranks: Uint8Array | undefined;

/** The rank for every four shapes, of three bits each. */
export function rankTable(): Uint8Array {
  ranks ??= new Uint8Array(1 << 12).map((_, shapes) => {
    let best = 0;
    let second = 0;
    for (let rest = shapes; rest; rest >>= 3) {
      second = Math.max(second, Math.min(best, rest & 7));
      best = Math.max(best, rest & 7);
    }
    return best === 7 ? FIVE : Math.min(FORK, rankOf(best, second));
  });
  return ranks;
}
