// What the readers of every format share.
import type { Board, Winner } from '../rules/board.ts';
import { boardOf, type Given, OptionsError } from '../rules/options.ts';

export type RecordOptions = Given<Board>;

/** How a file says that its game ended. The moves may not show it, or may show something else. */
export interface Recorded {
  /** 0 for a draw. */
  readonly winner: Winner;
  readonly endedBy: 'resignation' | 'timeout' | null;
}

export interface GameRecord extends Board {
  /** As the file has them, legal or not. Player 1 moves first. */
  readonly moves: [row: number, col: number][];
  /** Player 1's and player 2's, or `null` where unknown. */
  readonly names: [string | null, string | null];
  /** `null` if the file doesn't say. */
  readonly recorded: Recorded | null;
}

/** The fields are named one by one, because a spread would take a third of the time to read many short games. */
export const gameRecord = (
  { size, inARow, exact }: Board,
  moves: GameRecord['moves'],
  names: GameRecord['names'] = [null, null],
  recorded: Recorded | null = null,
): GameRecord => ({ size, inARow, exact, moves, names, recorded });

/** A record can't be read with certainty. The message names the place and the cause. */
export class RecordError extends Error {
  override readonly name = 'RecordError';
}

export const FORMATS = 'The formats that are read are SGF, psq, JSON, and moves such as "h8 i9", all as UTF-8 text.';

/** For one game whose cells have letters. The largest such board has 2,704. */
export const MAX_MOVES = 10_000;
export const TOO_LONG = 'one game has more than 10,000 moves, which no such board has room for';

export const GOMOKU_SIZE = 15;
export const GOMOKU_RUN = 5;

/** What the file says comes first, then the options, and then five or more in a row. */
export function gomokuBoard(place: string, said: Given<Board>, options: RecordOptions): Board {
  const size = said.size ?? options.size ?? GOMOKU_SIZE;
  const inARow = said.inARow ?? options.inARow ?? Math.min(GOMOKU_RUN, size);
  return checkedAt(place, () => boardOf({ size, inARow, exact: said.exact ?? options.exact }));
}

/** From `15`, `15:15` or `15x15`. */
export function sizeNamed(place: string, text: string): number {
  const [, width, height = width] = /^(\d+)(?:\s*[:x×]\s*(\d+))?$/i.exec(text.trim()) ?? [];
  if (width && Number(width) === Number(height)) return Number(width);
  throw new RecordError(`${place}: ${quoted(text)} is not the size of a square board.`);
}

/** Gives a refusal by the rules its place in the file. */
export function checkedAt<Value>(place: string, check: () => Value): Value {
  try {
    return check();
  } catch (error) {
    throw error instanceof OptionsError ? new RecordError(`${place}: ${error.message}`) : error;
  }
}

const MAX_QUOTED = 24;

/** A piece of the file, short and on one line, with nothing that a terminal would obey. */
export const quoted = (text: string): string =>
  `"${text.slice(0, MAX_QUOTED).replace(/\p{C}|[\u2028\u2029]/gu, '?')}${text.length > MAX_QUOTED ? '…' : ''}"`;

export interface Line {
  readonly place: string;
  readonly text: string;
}

/** The lines that are not blank, trimmed. */
export function* linesOf(text: string): Generator<Line, undefined> {
  for (let start = 0, number = 1; start < text.length; number++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const line = text.slice(start, end).trim();
    if (line) yield { place: `Line ${number}`, text: line };
    start = end;
  }
}
