// How much a square asks to be played, by what a mark there would make and what it would spoil.
import { other } from '../rules/board.ts';
import type { Square } from './grid.ts';
import type { Position } from './position.ts';
import { RANKS, rankTable } from './shapes.ts';
import type { Weights } from './weights.ts';

const SHAPES = 1 << 12;

/** For every four shapes of the player to move, and after those for every four of the other player: 32 × appeal + rank. */
let table = new Int32Array(0);
let tabled: Weights | undefined;

function tabulate(weights: Weights): void {
  const ranks = rankTable();
  tabled = weights;
  table = new Int32Array(2 * SHAPES).map((_, at) => {
    const side = at >> 12;
    const rank = ranks[at % SHAPES] ?? 0;
    let sum = weights.ranks[RANKS * side + rank] ?? 0;
    for (let rest = at % SHAPES; rest; rest >>= 3) sum += rest & 7 && (weights.shapes[8 * side + (rest & 7)] ?? 0);
    return 32 * sum + rank;
  });
}

/** For the player to move. */
export function appeal(position: Position, square: Square): number {
  const { turn, weights } = position;
  if (weights !== tabled) tabulate(weights);
  const own = table[position.shapes(square, turn)] ?? 0;
  const theirs = table[SHAPES + position.shapes(square, other(turn))] ?? 0;
  return (own >> 5) + (theirs >> 5) + (weights.rankPairs[RANKS * (own & 31) + (theirs & 31)] ?? 0);
}
