import { other, type Player, playerOf } from '../rules/board.ts';
import { seededDice } from './dice.ts';
import { freeSquares, type Grid, reachOf, type Square, WALL } from './grid.ts';
import { Lines, MAX_REACH } from './lines.ts';
import { OPEN_THREE, RANKS, type Rank, rankTable, type Shape, shapesAt } from './shapes.ts';
import { TRAINED } from './trained.ts';
import type { Weights } from './weights.ts';

/**
 * The parts of a position's state. First, how many squares have each rank, for player 1 and then for player 2. Then each
 * square's shapes. Last, for each player in turn, 32 squares to a number: a bit for whether the rank is `OPEN_THREE` or more.
 */
const SHAPES = 2 * RANKS;

/** A square's shapes are three bits for each line, player 1's from bit 0 and player 2's from bit 12. */
const FIRST_LINE = 0x7007;

const PLACING_WORK = 17;
const SURVEY_WORK = 1;

/** A grid on which moves are tried and taken back, with the rank of every free square kept up to date. */
export class Position {
  readonly grid: Grid;
  /** What the position is judged by. */
  readonly weights: Weights;
  turn: Player;
  /** How many squares are free. */
  free: number;
  /** Two independent hashes of the marks placed since the start. */
  hash = 0;
  check = 0;
  /** The effort spent on this position so far, in units that take about the same time on every board. */
  work = 0;
  #state: Int32Array;
  /** By the number of free squares. A move changes a copy, because to copy is quicker than to undo the changes. */
  readonly #states: (Int32Array | undefined)[];
  /** Where the last part of the state starts. */
  readonly #threats: number;
  /** The squares that have been placed, by how many were free before. */
  readonly #placed: Int16Array;
  readonly #reach: number;
  readonly #lines: Lines | undefined;
  readonly #ranks = rankTable();
  readonly #hashes: Int32Array;

  constructor(grid: Grid, weights = TRAINED) {
    const { length } = grid.marks;
    const free = freeSquares(grid);
    const dice = seededDice(0);
    this.grid = grid;
    this.weights = weights;
    this.free = free.length;
    this.turn = playerOf(grid.size ** 2 - free.length + 1);
    this.#reach = reachOf(grid);
    this.#lines = this.#reach > MAX_REACH ? undefined : new Lines(grid);
    this.#hashes = new Int32Array(4 * length).map(() => dice(2 ** 32) | 0);
    this.#placed = new Int16Array(free.length + 3);
    this.#threats = SHAPES + length;
    this.#state = new Int32Array(this.#threats + 2 * Math.ceil(length / 32));
    this.#states = new Array(free.length + 1).fill(undefined);
    this.#states[free.length] = this.#state;
    for (const square of free) for (let line = 0; line < 4; line++) this.#survey(square, line);
  }

  /** The player's four shapes on a square, of three bits each. It is 0 where the square is not free. */
  shapes(square: Square, player: Player): number {
    return ((this.#state[SHAPES + square] ?? 0) >> (12 * (player - 1))) & 0xfff;
  }

  shape(square: Square, line: number, player: Player): Shape {
    return (this.shapes(square, player) >> (3 * line)) & 7;
  }

  rank(square: Square, player: Player): Rank {
    return this.#ranks[this.shapes(square, player)] ?? 0;
  }

  count(rank: Rank, player: Player): number {
    return this.#state[RANKS * (player - 1) + rank] ?? 0;
  }

  /** The last move for 1, and the one before it for 2. It is 0 if that was made before the start. */
  moveBefore(moves: 1 | 2): Square {
    return this.#placed[this.free + moves] ?? 0;
  }

  /** The player's squares of at least this rank, which must be `OPEN_THREE` or more. */
  squaresFrom(rank: Rank, player: Player): Square[] {
    const state = this.#state;
    const squares: Square[] = [];
    for (let word = this.#threats + player - 1, first = 0; word < state.length; word += 2, first += 32) {
      for (let bits = state[word] ?? 0; bits; bits &= bits - 1) {
        const square = first + lowestBit(bits);
        if (this.rank(square, player) >= rank) squares.push(square);
      }
    }
    return squares;
  }

  place(square: Square): void {
    const state = this.#states[this.free - 1] ?? new Int32Array(this.#state.length);
    state.set(this.#state);
    this.#states[this.free - 1] = state;
    this.#state = state;
    this.#placed[this.free] = square;
    this.work += PLACING_WORK + (state.length >> 8);
    this.grid.marks[square] = this.turn;
    this.#reshape(square, -1, 0);
    if (this.#lines) this.#spread(square, this.#lines);
    else this.#spreadSlowly(square);
    this.#rehash(square);
    this.turn = other(this.turn);
    this.free--;
  }

  /** `square` must be the last one placed. */
  takeBack(square: Square): void {
    this.free++;
    this.turn = other(this.turn);
    this.#rehash(square);
    this.#lines?.flip(square, this.turn);
    this.grid.marks[square] = 0;
    this.#state = this.#states[this.free] ?? this.#state;
  }

  /** Hands the turn over with no move. Passing again takes that back. */
  pass(): void {
    this.hash ^= this.#hashes[0] ?? 0;
    this.check ^= this.#hashes[2] ?? 0;
    this.turn = other(this.turn);
  }

  /** Both hashes as one number, for a `Map` or a `Set`. */
  get key(): number {
    return (this.hash >>> 0) * 2 ** 21 + (this.check >>> 11);
  }

  /** What `hash` would be if the player to move took this square. */
  hashAfter(square: Square): number {
    return this.hash ^ (this.#hashes[4 * square + this.turn - 1] ?? 0);
  }

  checkAfter(square: Square): number {
    return this.check ^ (this.#hashes[4 * square + this.turn + 1] ?? 0);
  }

  #rehash(square: Square): void {
    this.hash = this.hashAfter(square);
    this.check = this.checkAfter(square);
  }

  /** Tells the free squares within reach of a new mark. */
  #spread(square: Square, lines: Lines): void {
    const reach = this.#reach;
    const within = (2 << (2 * reach)) - 1;
    lines.flip(square, this.turn);
    for (let line = 0; line < 4; line++) {
      const step = this.grid.steps[line] ?? 0;
      const first = lines.usable(square, line, 1);
      const second = lines.usable(square, line, 2);
      for (let free = ((first & second) >> reach) & within; free; free &= free - 1) {
        const at = lowestBit(free);
        const near = square + Math.imul(at - reach, step);
        const shapes = lines.shapesAt(near, step, (first >> at) & within, (second >> at) & within);
        this.#reshape(near, FIRST_LINE << (3 * line), shapes << (3 * line));
      }
    }
  }

  /** The same where shapes reach too far to be looked up. */
  #spreadSlowly(square: Square): void {
    const { marks, steps } = this.grid;
    for (let ray = 0; ray < 8; ray++) {
      const step = (steps[ray >> 1] ?? 0) * (ray & 1 ? -1 : 1);
      for (let left = this.#reach, near = square + step; left > 0 && marks[near] !== WALL; left--, near += step) {
        if (marks[near]) continue;
        this.#survey(near, ray >> 1);
        this.work += SURVEY_WORK + (this.#reach >> 1);
      }
    }
  }

  #survey(square: Square, line: number): void {
    const shapes = shapesAt(this.grid, square, this.grid.steps[line] ?? 0);
    this.#reshape(square, FIRST_LINE << (3 * line), shapes << (3 * line));
  }

  /** Puts `shapes` in the place of some `bits` of a square's shapes. */
  #reshape(square: Square, bits: number, shapes: number): void {
    const state = this.#state;
    const ranks = this.#ranks;
    const before = state[SHAPES + square] ?? 0;
    const after = (before & ~bits) | shapes;
    state[SHAPES + square] = after;
    const firstWas = ranks[before & 0xfff] ?? 0;
    const firstIs = ranks[after & 0xfff] ?? 0;
    const secondWas = ranks[before >> 12] ?? 0;
    const secondIs = ranks[after >> 12] ?? 0;
    state[firstWas] = (state[firstWas] ?? 0) - 1;
    state[firstIs] = (state[firstIs] ?? 0) + 1;
    state[RANKS + secondWas] = (state[RANKS + secondWas] ?? 0) - 1;
    state[RANKS + secondIs] = (state[RANKS + secondIs] ?? 0) + 1;
    // These are 1 where a rank has crossed `OPEN_THREE`.
    const firstFlip = ((firstWas - OPEN_THREE) ^ (firstIs - OPEN_THREE)) >>> 31;
    const secondFlip = ((secondWas - OPEN_THREE) ^ (secondIs - OPEN_THREE)) >>> 31;
    if (!(firstFlip | secondFlip)) return;
    const word = this.#threats + 2 * (square >> 5);
    state[word] = (state[word] ?? 0) ^ (firstFlip << (square & 31));
    state[word + 1] = (state[word + 1] ?? 0) ^ (secondFlip << (square & 31));
  }
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);
