import { type Board, type Cell, isOnBoard, type Winner } from '../board.ts';
import { DIRECTIONS } from '../win.ts';
import type { Dice } from './dice.ts';

/** Indexed by `Player`. */
export type ByPlayer<T> = [unused: T, first: T, second: T];

/** A cell, with what the bot knows about it. */
export interface Square extends Cell {
  mark: Winner;
  /** The worth of its spans to both players: what a mark here would build on, plus what it would spoil. */
  heat: number;
  readonly spans: Span[];
}

/** `inARow` squares in a line. Whoever fills one wins, and a mark in it spoils it for the other player. */
export interface Span {
  readonly squares: readonly Square[];
  /** Its worth while it is empty. Rolled for each game, so that close calls go different ways. */
  readonly weight: number;
  readonly marks: ByPlayer<number>;
  readonly worth: ByPlayer<number>;
}

const LEAST_WEIGHT = 16;
const WEIGHTS = 4;

/** An empty board: its squares row by row, and every span, each linked to the other. */
export function layOut({ size, inARow }: Board, dice: Dice): { squares: Square[]; spans: Span[] } {
  const squares = Array.from(
    { length: size ** 2 },
    (_, index): Square => ({ row: Math.floor(index / size), col: index % size, mark: 0, heat: 0, spans: [] }),
  );
  const spans: Span[] = [];
  for (const [down, right] of DIRECTIONS) {
    for (const { row, col } of squares) {
      if (!isOnBoard(size, { row: row + down * (inARow - 1), col: col + right * (inARow - 1) })) continue;
      const line: Square[] = [];
      const span: Span = { squares: line, weight: LEAST_WEIGHT + dice(WEIGHTS), marks: [0, 0, 0], worth: [0, 0, 0] };
      for (let step = 0; step < inARow; step++) {
        const square = squareAt(squares, size, { row: row + down * step, col: col + right * step });
        line.push(square);
        square.spans.push(span);
      }
      spans.push(span);
    }
  }
  return { squares, spans };
}

export function squareAt(squares: readonly Square[], size: number, { row, col }: Cell): Square {
  const square = squares[row * size + col];
  if (!square) throw new RangeError(`Row ${row}, column ${col} is not on the board.`);
  return square;
}
