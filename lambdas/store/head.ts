// A head is the one item of a game that commits. How many of the game's marks are in it is up to its layout.
import type { Area, Cell } from '../../core/rules/board.ts';
import type { Change } from '../../core/rules/commands.ts';
import type { Counters } from '../../core/rules/counters.ts';
import type { GameState } from '../../core/rules/game.ts';
import type { Surroundings } from '../../core/rules/lookup.ts';
import type { MarkAt } from '../../core/rules/win.ts';
import type { Memory } from './memory.ts';
import type { Key, Table } from './table.ts';

export interface Head {
  readonly game: GameState;
  readonly layout: Layout;
  /** The newest moves, oldest first. The last move is always among them. */
  readonly log: readonly Cell[];
  /** Those of `layout.linesInHead`. */
  readonly counters: Counters;
}

/** Where a game's pages are: in the table and, for log pages, which never change, in the memory of this process. */
export interface PageStore {
  readonly table: Table;
  readonly logPages: Memory<readonly Cell[]>;
}

/** One way to keep a game's marks. It is chosen when the game is made, and stored by name. */
export interface Layout {
  readonly name: string;
  /** Whether a head holds every move and every counter. */
  readonly isWhole: boolean;
  /** How many of the newest moves a head holds. */
  logLength(moveCount: number): number;
  /** The lines whose counters a head holds, in their stored order. */
  linesInHead(size: number, lastMove: Cell | undefined): number[];
  /** It only reads. What it finds can be newer than `head`, if that is out of date. */
  lookAround(pageStore: PageStore, head: Head, cell: Cell): Promise<Surroundings>;
  /** The marks in an area, for a picture. They too can be newer than `head`. */
  marksIn(pageStore: PageStore, head: Head, area: Area): Promise<MarkAt>;
  /**
   * Writes what must be stored before the move after `head` commits. `head` must be one that was committed.
   * Anyone may repeat it at any time, and its writes may land late.
   */
  catchUp(pageStore: PageStore, head: Head): Promise<void>;
}

export const HEAD_SORT_KEY = 'head';

const PREFIX = 'game#';

export const headKey = (id: string): Key => ({ pk: PREFIX + id, sk: HEAD_SORT_KEY });

/** The nonce keeps a game away from the pages of an expired one with the same id, which DynamoDB deletes late. */
export const pageKey = ({ id, nonce }: GameState, sk: string): Key => ({ pk: `pages#${id}#${nonce}`, sk });

export const idIn = ({ pk }: Key): string => pk.slice(PREFIX.length);

/**
 * Until when whatever leads to a game's result is stored. A league's game can be counted, and erased, for as long after its
 * end as it was kept after its creation. That is as long as its result would be kept.
 */
export function storedUntil(game: Pick<GameState, 'createdAt' | 'expiresAt'> & Partial<GameState>): number | null {
  const { leagues, createdAt, endedAt, expiresAt } = game;
  return leagues?.length && expiresAt ? (endedAt ?? expiresAt) + expiresAt - createdAt : expiresAt;
}

/** How many moves come before the head's log. */
export const logOffset = ({ game, log }: Head): number => game.moveCount - log.length;

/** The head after a change. For a new game, `before` has only its layout. */
export function advance(before: Pick<Head, 'layout'> & Partial<Head>, { game, moves, counters }: Change): Head {
  const { layout } = before;
  const known = [...(before.log ?? []), ...moves];
  const log = known.slice(known.length - layout.logLength(game.moveCount));
  const lines = layout.linesInHead(game.options.size, log.at(-1));
  const counterOf = (line: number): number => counters.get(line) ?? before.counters?.get(line) ?? 0;
  return { game, layout, log, counters: new Map(lines.map((line) => [line, counterOf(line)])) };
}
