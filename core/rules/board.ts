export type Player = 1 | 2;

/** A player, or 0 for nobody. */
export type Winner = 0 | Player;

export interface Cell {
  readonly row: number;
  readonly col: number;
}

/** Marks side by side, by their two ends. `from` has the lower row, or the lower column within a row. */
export interface Run {
  readonly from: Cell;
  readonly to: Cell;
}

/** A rectangle of cells, by its top left and bottom right ones. */
export type Area = Run;

export interface Board {
  readonly size: number;
  /** How many marks in a line win. */
  readonly inARow: number;
  /** Whether a longer run fails to win. */
  readonly exact: boolean;
}

export const MAX_SIZE = 10_000;
export const DEFAULT_SIZE = 3;

/** Up to this size a board is whole: it can have any `inARow`, and an opening. */
export const MAX_WHOLE_SIZE = 32;

/** On a larger board, the longest `inARow` short of a full line. A move must be shown every mark that near to it. */
export const MAX_LARGE_RUN = 16;

export const other = (player: Player): Player => (player === 1 ? 2 : 1);

/** The same people's seats in the rematch. */
export const swapSeats = <Seat extends { readonly player: Player }>(seats: readonly Seat[]): Seat[] =>
  seats.map((seat) => ({ ...seat, player: other(seat.player) })).reverse();

/** Whose move a number is, in a game that player 1 opened. */
export const playerOf = (number: number): Player => (number % 2 === 1 ? 1 : 2);

export const sameCell = (a: Cell, b: Cell): boolean => a.row === b.row && a.col === b.col;

export function isOnBoard(size: number, { row, col }: Cell): boolean {
  return Number.isInteger(row) && Number.isInteger(col) && row >= 0 && col >= 0 && row < size && col < size;
}

/** Why a move can be illegal, in the order in which that is checked. */
export const REASONS = ['off_board', 'game_over', 'not_your_turn', 'cell_taken'] as const;
export type Reason = (typeof REASONS)[number];

/** `turn` is the player to move, or 0 once the game is over. */
export function reasonAgainst(
  size: number,
  turn: Player | 0,
  player: Player,
  cell: Cell,
  isTaken: boolean,
): Reason | undefined {
  if (!isOnBoard(size, cell)) return 'off_board';
  if (!turn) return 'game_over';
  if (player !== turn) return 'not_your_turn';
  return isTaken ? 'cell_taken' : undefined;
}
