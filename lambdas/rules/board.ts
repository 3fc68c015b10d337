export type Player = 1 | 2;

/** A player, or 0 for nobody. */
export type Winner = 0 | Player;

export interface Cell {
  readonly row: number;
  readonly col: number;
}

export interface Board {
  readonly size: number;
  /** How many marks in a line win. */
  readonly inARow: number;
}

export const MIN_SIZE = 2;
export const MAX_SIZE = 10_000;
export const DEFAULT_SIZE = 3;

/** Up to this size a game holds all its moves, which `inARow`, the bot and the drawn board need. */
export const MAX_SMALL_SIZE = 19;

export const isSmall = (size: number): boolean => size <= MAX_SMALL_SIZE;

export const other = (player: Player): Player => (player === 1 ? 2 : 1);

/** Whose move a number is, in a game that player 1 opened. */
export const playerOf = (number: number): Player => (number % 2 === 1 ? 1 : 2);

export const sameCell = (a: Cell, b: Cell): boolean => a.row === b.row && a.col === b.col;

export function isOnBoard(size: number, { row, col }: Cell): boolean {
  return Number.isInteger(row) && Number.isInteger(col) && row >= 0 && col >= 0 && row < size && col < size;
}

/** Why no game can be played on this board, or `undefined` if one can. */
export function boardFault({ size, inARow }: Board): string | undefined {
  if (!Number.isInteger(size) || size < MIN_SIZE || size > MAX_SIZE) {
    return `"size" must be a whole number from ${MIN_SIZE} to ${MAX_SIZE}.`;
  }
  if (inARow === size) return undefined;
  if (!isSmall(size)) return `"inARow" can differ from "size" only on boards up to ${MAX_SMALL_SIZE}. Leave it out.`;
  if (Number.isInteger(inARow) && inARow >= 3 && inARow < size) return undefined;
  return `"inARow" must be ${size > 3 ? `a whole number from 3 to ${size}` : size} on a board of size ${size}.`;
}
