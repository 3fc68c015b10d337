// The moves that the prover tries, and how hard it expects each attack to be.

import { appeal } from './appeal.ts';
import type { Square } from './grid.ts';
import type { Position } from './position.ts';
import { OPEN_THREE, OPEN_TWO } from './shapes.ts';
import { answers, block, facesFork } from './tactics.ts';

/** What the attacker may play: only fours and threes, or also quiet moves after which a pass would lose to those. */
export type Reach = 'threats' | 'quiet';

const QUIET_MOVES = 10;

/** A new position's proof number, by the rank of the attacker's move to it. */
// biome-ignore format: a row for each best shape
const FIRST_PROOF = [
  9,                // nothing
  9, 9,             // two
  9, 9, 6,          // open two
  9, 9, 6, 6,       // three
  5, 5, 2, 2, 1,    // open three
  5, 4, 2, 2, 1,    // four
  1, 1,             // fork, five
];

export const firstProofOf = (position: Position, move: Square, index: number): number =>
  (FIRST_PROOF[position.rank(move, position.turn)] ?? 1) + (index >> 2);

export const byAppeal = (position: Position, squares: Square[]): Square[] =>
  squares.sort((a, b) => appeal(position, b) - appeal(position, a));

/** The only moves that don't lose at once, if the player to move faces a five or a fork. */
export function forcedDefences(position: Position): Square[] | undefined {
  const forced = block(position);
  if (forced) return [forced];
  return facesFork(position) ? byAppeal(position, answers(position)) : undefined;
}

export function attacksOf(position: Position, reach: Reach): Square[] {
  const forced = forcedDefences(position);
  if (forced) return forced;
  const { turn } = position;
  const { length } = position.grid.marks;
  const least = reach === 'quiet' ? OPEN_TWO : OPEN_THREE;
  const moves: Square[] = [];
  for (let square = 0; square < length; square++) if (position.rank(square, turn) >= least) moves.push(square);
  position.work += length >> 5;
  let quiet = 0;
  return byAppeal(position, moves).filter((move) => position.rank(move, turn) >= OPEN_THREE || quiet++ < QUIET_MOVES);
}
