// Each row, column and diagonal as two numbers of 32 bits, so that the marks around a square can be read all at once and
// its shapes looked up.
import { other, type Player } from '../rules/board.ts';
import { type Grid, reachOf, type Square, squareOf } from './grid.ts';
import { shapesAt } from './shapes.ts';

/** Shapes can be looked up only if they reach no further than this. A step more would take 16 times the memory. */
export const MAX_REACH = 5;

/** Tells an entry with no shapes from one that is still empty. */
const KNOWN = 0x8000;

/** For each rule of winning, both players' shapes by the marks within reach. They are filled in as they are met. */
const tables: (Uint16Array | undefined)[] = [];

/** The lines of each direction are numbered from a multiple of this. */
const LINES = 64;

export class Lines {
  readonly #grid: Grid;
  readonly #reach: number;
  readonly #table: Uint16Array;
  /** By `2 * line + player - 1`, a bit for each square that the player could use: one that is free, or their own. */
  readonly #usable = new Int32Array(2 * 4 * LINES);
  /** By `4 * square + direction`: 32 times the square's line, plus its bit in that line. */
  readonly #places: Int32Array;

  constructor(grid: Grid) {
    const { size, inARow, exact, marks } = grid;
    const rule = 2 * inARow + Number(exact);
    this.#grid = grid;
    this.#reach = reachOf(grid);
    tables[rule] ??= new Uint16Array(4 << (4 * this.#reach));
    this.#table = tables[rule];
    this.#places = new Int32Array(4 * marks.length);
    for (let row = 0; row < size; row++) {
      for (let col = 0; col < size; col++) {
        const square = squareOf(size, { row, col });
        const places = [32 * row + col, 32 * col + row, 32 * (size + row - col) + row, 32 * (row + col) + row];
        this.#places.set(
          places.map((place, direction) => 32 * LINES * direction + place),
          4 * square,
        );
        if (marks[square] !== 1) this.flip(square, 1);
        if (marks[square] !== 2) this.flip(square, 2);
      }
    }
  }

  /** Places the player's mark, or takes it back. */
  flip(square: Square, player: Player): void {
    const usable = this.#usable;
    const seat = other(player) - 1;
    for (let at = 4 * square; at < 4 * square + 4; at++) {
      const place = this.#places[at] ?? 0;
      const word = 2 * (place >> 5) + seat;
      usable[word] = (usable[word] ?? 0) ^ (1 << (place & 31));
    }
  }

  /** The squares that the player could use along a line. Bit 0 is twice the reach before this square. */
  usable(square: Square, direction: number, player: Player): number {
    const place = this.#places[4 * square + direction] ?? 0;
    const bits = this.#usable[2 * (place >> 5) + player - 1] ?? 0;
    const first = (place & 31) - 2 * this.#reach;
    return (first < 0 ? bits << -first : bits >>> first) & ((2 << (4 * MAX_REACH)) - 1);
  }

  /** Like `shapesAt`, given a bit for each square within reach that player 1 could use, and the same for player 2. */
  shapesAt(square: Square, step: number, first: number, second: number): number {
    const key = (first << (2 * this.#reach + 1)) | second;
    return (this.#table[key] || this.#learn(key, square, step)) ^ KNOWN;
  }

  #learn(key: number, square: Square, step: number): number {
    const shapes = shapesAt(this.#grid, square, step) | KNOWN;
    this.#table[key] = shapes;
    return shapes;
  }
}
