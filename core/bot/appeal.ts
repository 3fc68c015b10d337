// How much a square asks to be played, by its shapes. The figures were fitted to the moves that the bot played against itself.
// Each table is by rank, so a row is a square's best shape and a column its second best.
import { other } from '../rules/board.ts';
import type { Square } from './grid.ts';
import type { Position } from './position.ts';
import { rankTable } from './shapes.ts';

/** A square's appeal for what a mark there would make. */
// biome-ignore format: a row for each best shape
const BUILD = [
  0,                          // nothing
  -4, -5,                     // two
  -18, -20, -20,              // open two
  22, 19, 18, 55,             // three
  94, 91, 107, 137, 207,      // open three
  115, 105, 110, 144, 156,    // four
  425, 825,                   // fork, five
];

/** Its appeal for what the other player would make there. */
// biome-ignore format: a row for each best shape
const SPOIL = [
  0,                          // nothing
  1, -1,                      // two
  -5, -8, -5,                 // open two
  11, 8, 11, 21,              // three
  51, 49, 59, 71, 106,        // open three
  51, 55, 69, 102, 150,       // four
  165, 445,                   // fork, five
];

/** A rank tells only of two lines, so each line with a two or an open two adds this as well. */
const BUILD_BY_SHAPE = [0, -1, 38];
const SPOIL_BY_SHAPE = [0, -6, 11];

const SHAPES = 1 << 12;
let appeals: Int16Array | undefined;

/** For every four shapes of the player to move, and after those for every four of the other player. */
function appealTable(): Int16Array {
  const ranks = rankTable();
  return new Int16Array(2 * SHAPES).map((_, at) => {
    const byShape = at < SHAPES ? BUILD_BY_SHAPE : SPOIL_BY_SHAPE;
    let sum = (at < SHAPES ? BUILD : SPOIL)[ranks[at % SHAPES] ?? 0] ?? 0;
    for (let rest = at % SHAPES; rest; rest >>= 3) sum += byShape[rest & 7] ?? 0;
    return sum;
  });
}

export function appealOf(own: number, theirs: number): number {
  appeals ??= appealTable();
  return (appeals[own] ?? 0) + (appeals[SHAPES + theirs] ?? 0);
}

/** For the player to move. */
export const appeal = (position: Position, square: Square): number =>
  appealOf(position.shapes(square, position.turn), position.shapes(square, other(position.turn)));
