import {
  type Board,
  type Cell,
  isOnBoard,
  other,
  type Player,
  type Reason,
  type Run,
  reasonAgainst,
  type Winner,
} from './board.ts';
import { type CounterVector, count, vectorOf } from './counters.ts';
import { BOARD_OPTIONS, boardOf, type Given, OptionsError, refuseUnknown } from './options.ts';
import { type MarkAt, winningRuns } from './win.ts';

const EXPLANATIONS: Record<Reason, string> = {
  off_board: 'the cell is not on the board (rows and columns count from 0)',
  game_over: 'the game had already ended',
  not_your_turn: "it is the other player's turn",
  cell_taken: 'the cell is already marked',
};

export class IllegalMoveError extends Error {
  override readonly name = 'IllegalMoveError';
  readonly reason: Reason;
  /** The move's number, from 1. */
  readonly move: number;

  constructor(reason: Reason, move: number, explanation = EXPLANATIONS[reason]) {
    super(`Move ${move} is illegal: ${explanation}.`);
    this.reason = reason;
    this.move = move;
  }
}

const STRIP_ROWS = 1000;

/** A game in memory. A move takes constant time, and space grows with the moves played, not with the board. */
export class TicTacToe {
  readonly #board: Board;
  readonly #counters = new Map<number, number>();
  // By cell, in strips of rows, because a single Map holds fewer entries than the largest board has cells.
  readonly #strips: Map<number, Player>[] = [];
  readonly #markAt: MarkAt = (cell) =>
    (isOnBoard(this.#board.size, cell) && this.#strip(cell).get(this.#index(cell))) || 0;
  /** The moves so far, each as its cell's index. */
  readonly #played: number[] = [];
  #lastPlayer: Player = 1;
  #line: Run | null = null;

  /** @throws RangeError if `size` is not 2 to 10,000, or an option is unknown or doesn't fit it. */
  constructor(size?: number, options: Given<Board> = {}) {
    refuseUnknown(options, BOARD_OPTIONS);
    this.#board = boardOf({ ...options, size });
    if (options.size && options.size !== this.#board.size) throw new OptionsError('Give "size" as the first argument.');
  }

  /** Whether a player has won or the board is full. */
  get over(): boolean {
    return this.#line !== null || this.#played.length === this.#board.size ** 2;
  }

  /** The ends of the winning run, or `null`. */
  get line(): Run | null {
    return this.#line;
  }

  /** A copy, which takes time in proportion to `size`. */
  get counters(): CounterVector {
    return vectorOf(this.#board.size, this.#counters);
  }

  /**
   * Marks a cell, and returns who won with that move, or 0. Either player may open; after that they alternate.
   * @throws IllegalMoveError, or RangeError for a player other than 1 or 2. The game is then unchanged.
   */
  move(row: number, col: number, player: Player): Winner {
    if (player !== 1 && player !== 2) throw new RangeError('"player" must be the number 1 or 2.');
    const cell = { row, col };
    const turn = this.#played.length > 0 ? other(this.#lastPlayer) : player;
    const reason = reasonAgainst(this.#board.size, this.over ? 0 : turn, player, cell, this.#markAt(cell) !== 0);
    if (reason) throw new IllegalMoveError(reason, this.#played.length + 1);

    count(this.#counters, this.#board.size, cell, player);
    this.#line = winningRuns(this.#board, this.#counters, this.#markAt, cell, player)[0] ?? null;
    this.#strip(cell).set(this.#index(cell), player);
    this.#played.push(this.#index(cell));
    this.#lastPlayer = player;
    return this.#line ? player : 0;
  }

  /** Takes back the last move, a winning one too, and returns it. Returns `null` on an empty board. */
  undo(): (Cell & { readonly player: Player }) | null {
    const index = this.#played.pop();
    if (index === undefined) return null;
    const { size } = this.#board;
    const cell = { row: Math.floor(index / size), col: index % size };
    const player = this.#lastPlayer;
    // The other player's step is this one's, reversed.
    count(this.#counters, size, cell, other(player));
    this.#strip(cell).delete(index);
    this.#lastPlayer = other(player);
    this.#line = null;
    return { ...cell, player };
  }

  #index({ row, col }: Cell): number {
    return row * this.#board.size + col;
  }

  #strip({ row }: Cell): Map<number, Player> {
    const strip = Math.floor(row / STRIP_ROWS);
    this.#strips[strip] ??= new Map();
    return this.#strips[strip];
  }
}
