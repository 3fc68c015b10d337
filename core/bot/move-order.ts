// Which moves the search tries first.
import { appeal } from './appeal.ts';
import type { Dice } from './dice.ts';
import { cellOf, type Square } from './grid.ts';
import { endOf, kindOf, type Links } from './links.ts';
import type { Position } from './position.ts';

/** A move and its promise as one number, which is higher for a more promising move. */
export type Candidate = number;

const MOVE_BITS = 11;
export const moveOf = (candidate: Candidate): Square => candidate & ((1 << MOVE_BITS) - 1);
export const promiseOf = (candidate: Candidate): number => candidate >> MOVE_BITS;

/** Beyond so many steps, one distance from the edge or from a move is like another. */
const FAR = 5;
export const ROOMS = FAR + 1;
export const OFFSETS = (FAR + 1) ** 2;
/** Added for the move that was best the last time. */
const FAVOURITE = 1 << 12;
/** The most that a move gains or loses by how it has done elsewhere in the search. */
const HABIT = 30;

/** A square's place in `Weights.room`. */
export function roomOf(size: number, square: Square): number {
  const { row, col } = cellOf(size, square);
  return Math.min(FAR, row, col, size - 1 - row, size - 1 - col);
}

/** Whether either player would make an open two or better on a square. No other quiet move is tried. */
export const isLively = (position: Position, square: Square): boolean =>
  ((position.shapes(square, 1) | position.shapes(square, 2)) & 0o6666) !== 0;

export class MoveOrder {
  readonly #position: Position;
  readonly #links: Links;
  readonly #rows: Int8Array;
  readonly #cols: Int8Array;
  /** What each square has whatever the marks are: room around it, and a little luck. */
  readonly #standing: Int16Array;
  /** The same, plus what its links add. */
  readonly #linked: Int16Array;
  /** By `2 * square + player - 1`, in sixteenths of a point. */
  readonly #habits: Int16Array;

  constructor(position: Position, links: Links, luck: Dice) {
    const { size, marks } = position.grid;
    const { room } = position.weights;
    this.#position = position;
    this.#links = links;
    this.#rows = new Int8Array(marks.length).map((_, square) => cellOf(size, square).row);
    this.#cols = new Int8Array(marks.length).map((_, square) => cellOf(size, square).col);
    this.#standing = new Int16Array(marks.length).map((_, square) => (room[roomOf(size, square)] ?? 0) + luck(4));
    this.#habits = new Int16Array(2 * marks.length);
    this.#linked = this.#standing.slice();
  }

  /** These moves, the most promising first. */
  sort(moves: readonly Square[], favourite: Square, standing = this.#standing): Candidate[] {
    const sorted: Candidate[] = [];
    for (const move of moves) insert(sorted, this.#candidate(move, favourite, standing), moves.length);
    return sorted;
  }

  /** The same with regard to their links. */
  sortWithLinks(moves: readonly Square[]): Candidate[] {
    return this.sort(moves, 0, this.#weighLinks());
  }

  /** At most `count` of the lively squares, the most promising first. */
  top(count: number, favourite: Square): Candidate[] {
    const position = this.#position;
    const standing = this.#weighLinks();
    const top: Candidate[] = [];
    for (let square = 0; square < standing.length; square++) {
      if (isLively(position, square)) insert(top, this.#candidate(square, favourite, standing), count);
    }
    position.work += standing.length >> 3;
    return top;
  }

  /** Notes whether a move that was tried turned out good enough. */
  note(move: Square, isGood: boolean): void {
    const at = 2 * move + this.#position.turn - 1;
    const habit = this.#habits[at] ?? 0;
    this.#habits[at] = habit + ((16 * (isGood ? HABIT : -HABIT) - habit) >> 2);
  }

  /** A square's place in one half of `Weights.nearness`, which is 0 if there was no such move. */
  offsetOf(square: Square, move: Square): number {
    if (!move) return 0;
    const down = Math.min(FAR, Math.abs((this.#rows[square] ?? 0) - (this.#rows[move] ?? 0)));
    const right = Math.min(FAR, Math.abs((this.#cols[square] ?? 0) - (this.#cols[move] ?? 0)));
    return (FAR + 1) * Math.max(down, right) + Math.min(down, right);
  }

  #weighLinks(): Int16Array {
    this.#links.survey();
    const { found, count } = this.#links;
    const weights = this.#position.weights.links;
    const linked = this.#linked;
    linked.set(this.#standing);
    for (let index = 0; index < count; index++) {
      const link = found[index] ?? 0;
      linked[endOf(link)] = (linked[endOf(link)] ?? 0) + (weights[kindOf(link)] ?? 0);
    }
    return linked;
  }

  #candidate(square: Square, favourite: Square, standing: Int16Array): Candidate {
    const position = this.#position;
    const { nearness } = position.weights;
    const promise =
      appeal(position, square) +
      (nearness[this.offsetOf(square, position.moveBefore(2))] ?? 0) +
      (nearness[OFFSETS + this.offsetOf(square, position.moveBefore(1))] ?? 0) +
      (standing[square] ?? 0) +
      ((this.#habits[2 * square + position.turn - 1] ?? 0) >> 4) +
      (square === favourite ? FAVOURITE : 0);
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
