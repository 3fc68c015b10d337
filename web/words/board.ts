// Numbers, cells and lines, as people name them.
import type { Game, Move } from '../../client/index.ts';
import * as cells from '../../core/records/cells.ts';
import { CUT_SHORT, MARKS } from '../../core/records/words.ts';
import type { Review } from '../../core/review/review.ts';
import type { Board, Cell, Player } from '../../core/rules/board.ts';

export const figure = (value: number): string => value.toLocaleString('en');
export const signed = (value: number): string => `${value > 0 ? '+' : value < 0 ? '−' : ''}${figure(Math.abs(value))}`;
export const markName = (player: Player): string => MARKS[player];

export const cellName = (size: number, cell: Cell): string =>
  cells.isLettered(size) ? cells.cellName(size, cell) : `row ${figure(cell.row + 1)}, column ${figure(cell.col + 1)}`;

export const moveName = (size: number, move: Move): string =>
  `${markName(move.player)} played ${cellName(size, move)}.`;

export function lineName(size: number, line: number): string {
  if (line >= 2 * size) return line === 2 * size ? 'Diagonal' : 'Anti-diagonal';
  const [kind, name] = line < size ? ['Row', cells.rowName] : ['Column', cells.columnName];
  return `${kind} ${cells.isLettered(size) ? name(size, line % size) : figure((line % size) + 1)}`;
}

export const boardName = ({ size, inARow, exact }: Board): string =>
  `${figure(size)}×${figure(size)}, ${exact && inARow < size ? 'exactly ' : ''}${figure(inARow)} in a row`;

export function duration(seconds: number): string {
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours > 0 ? `${hours}h ${minutes}m` : `${minutes}:${String(seconds % 60).padStart(2, '0')}`;
}

export function termsOf(game: Board & Pick<Game, 'turnSeconds' | 'clock'>): string {
  const { turnSeconds, clock } = game;
  const each = clock && `${duration(clock.seconds)} each${clock.increment ? ` plus ${duration(clock.increment)}` : ''}`;
  return `${[boardName(game), each, turnSeconds && `${duration(turnSeconds)} a move`].filter(Boolean).join(', ')}.`;
}

export const dayOf = (time: string): string =>
  new Date(time).toLocaleDateString('en', { month: 'short', day: 'numeric' });

export function rule({ size, inARow }: Board): string {
  return inARow === size
    ? `A line that reaches ±${figure(size)} has won, so the board is never searched.`
    : `A counter can't see a run shorter than its line, so ${inARow} in a row is found by looking outwards from the new mark.`;
}

/** It is on the new game, so that any device can tell the resignation of the old one from a loss. It also names the SGF. */
export const takeBackLabel = ({ createdAt }: Game): string =>
  `After a take-back in the game of ${createdAt.replace('T', ', ').replace('Z', ' UTC')}`;

export function reviewSummary({ outlooks, mistakes: { length }, cutShort }: Review): string {
  const found =
    length === 0 ? 'No mistake was found.' : `${length === 1 ? 'One move is' : `${length} moves are`} worth a look.`;
  if (cutShort) return `${found} ${CUT_SHORT}`;
  return outlooks.includes(null) ? `${found} The review sees only forced wins, so it can miss a weak move.` : found;
}
