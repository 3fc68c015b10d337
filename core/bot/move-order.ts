// Which moves the search tries first.
import { other } from '../rules/board.ts';
import { appealOf } from './appeal.ts';
import type { Dice } from './dice.ts';
import { cellOf, type Square } from './grid.ts';
import type { Position } from './position.ts';
import { rankTable } from './shapes.ts';

/** A move and its promise as one number, which is higher for a more promising move. */
export type Candidate = number;

const MOVE_BITS = 11;
export const moveOf = (candidate: Candidate): Square => candidate & ((1 << MOVE_BITS) - 1);
export const promiseOf = (candidate: Candidate): number => candidate >> MOVE_BITS;

/** What each step away from the edge adds to a square's promise, for so many steps. */
const ROOM = 10;
const ROOMY = 4;
/** What a square gains by its distance from the player's previous move, because an attack tends to go on where it is. */
const NEARNESS = [0, 36, 23, 9, 4];
/** Added for the move that was best the last time. */
const FAVOURITE = 1 << 12;

export class MoveOrder {
  readonly #position: Position;
  readonly #rows: Int8Array;
  readonly #cols: Int8Array;
  /** What each square has whatever the marks are: room around it, and a little luck. */
  readonly #standing: Int8Array;
  readonly #ranks = rankTable();

  constructor(position: Position, luck: Dice) {
    const { size, marks } = position.grid;
    const bySquare = (value: (row: number, col: number) => number): Int8Array =>
      new Int8Array(marks.length).map((_, square) => {
        const { row, col } = cellOf(size, square);
        return value(row, col);
      });
    this.#position = position;
    this.#rows = bySquare((row) => row);
    this.#cols = bySquare((_, col) => col);
    this.#standing = bySquare((row, col) => ROOM * Math.min(ROOMY, row, col, size - 1 - row, size - 1 - col) + luck(4));
  }

  /** These moves, the most promising first. */
  sort(moves: readonly Square[], favourite: Square): Candidate[] {
    const position = this.#position;
    const { turn, previousMove } = position;
    const sorted: Candidate[] = [];
    for (const move of moves) {
      const appeal = appealOf(position.shapes(move, turn), position.shapes(move, other(turn)));
      insert(sorted, this.#candidate(move, appeal, previousMove, favourite), moves.length);
    }
    return sorted;
  }

  /** At most `count` of the squares on which either player would make more than one closed two, the most promising first. */
  top(count: number, favourite: Square): Candidate[] {
    const position = this.#position;
    const { turn, previousMove } = position;
    const waiting = other(turn);
    const ranks = this.#ranks;
    const { length } = this.#rows;
    const top: Candidate[] = [];
    for (let square = 0; square < length; square++) {
      const own = position.shapes(square, turn);
      const theirs = position.shapes(square, waiting);
      if (((ranks[own] ?? 0) | (ranks[theirs] ?? 0)) < 2) continue;
      insert(top, this.#candidate(square, appealOf(own, theirs), previousMove, favourite), count);
    }
    position.work += length >> 3;
    return top;
  }

  #candidate(square: Square, appeal: number, previous: Square, favourite: Square): Candidate {
    const down = Math.abs((this.#rows[square] ?? 0) - (this.#rows[previous] ?? 0));
    const distance = Math.max(down, Math.abs((this.#cols[square] ?? 0) - (this.#cols[previous] ?? 0)));
    const nearness = previous && distance < NEARNESS.length ? (NEARNESS[distance] ?? 0) : 0;
    const promise = appeal + nearness + (this.#standing[square] ?? 0) + (square === favourite ? FAVOURITE : 0);
    return (promise << MOVE_BITS) | square;
  }
}

/** Keeps the list in falling order, and no longer than `most`. */
function insert(list: Candidate[], candidate: Candidate, most: number): void {
  if (list.length < most) list.push(candidate);
  else if (candidate < (list[most - 1] ?? 0)) return;
  let at = list.length - 1;
  for (; at > 0 && (list[at - 1] ?? 0) < candidate; at--) list[at] = list[at - 1] ?? 0;
  list[at] = candidate;
}
