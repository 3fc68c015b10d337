import { type Board, type Cell, other, type Player, playerOf, type Winner } from './board.ts';
import type { Counters } from './counters.ts';

export const OPPONENTS = ['local', 'invite', 'bot'] as const;
export const LEVELS = ['easy', 'best'] as const;
export const ENDINGS = ['line', 'full_board', 'resignation', 'timeout'] as const;
export const STATUSES = ['waiting', 'pending', 'won', 'draw'] as const;

export type Level = (typeof LEVELS)[number];
export type Ending = (typeof ENDINGS)[number];
export type Status = (typeof STATUSES)[number];

export interface Options extends Board {
  readonly opponent: (typeof OPPONENTS)[number];
  /** The creator's seat; a bot or an invited player has the other. */
  readonly player: Player;
  /** `null` unless the opponent is a bot. */
  readonly level: Level | null;
  readonly turnSeconds: number | null;
}

/** What is fixed when a game is made. Times are epoch milliseconds. */
export interface Origin {
  readonly id: string;
  /** Tells this game from an expired one that had the same id. */
  readonly nonce: string;
  readonly options: Options;
  /** The hash of the invite, if there is one. */
  readonly invite: string | null;
  readonly createdAt: number;
  readonly expiresAt: number | null;
}

export interface Game extends Origin {
  readonly version: number;
  /** The hash of each seat's token; `null` for a bot's seat or a free one. */
  readonly seats: Readonly<Record<Player, string | null>>;
  /** The seat that play is waiting for, or 0 once it has begun. */
  readonly awaited: Player | 0;
  readonly moveCount: number;
  /** The newest moves, oldest first. On a small board these are all of them; on any board they include the last. */
  readonly tail: readonly Cell[];
  /** On a small board, all of them. On a large one, only the diagonals and the last move's row and column. */
  readonly counters: Counters;
  readonly winner: Winner;
  readonly endedBy: Ending | null;
  readonly deadline: number | null;
  readonly rematch: string | null;
}

export interface Move extends Cell {
  readonly number: number;
  readonly player: Player;
}

export function statusOf(game: Game): Status {
  if (game.awaited) return 'waiting';
  if (!game.endedBy) return 'pending';
  return game.winner ? 'won' : 'draw';
}

export const turnOf = (game: Game): Player | 0 => (statusOf(game) === 'pending' ? playerOf(game.moveCount + 1) : 0);

export function botOf({ options }: Origin): { player: Player; level: Level } | null {
  return options.level && { player: other(options.player), level: options.level };
}

export const isExpired = (game: Game, now: number): boolean => game.expiresAt !== null && now >= game.expiresAt;

export const numbered = (number: number, { row, col }: Cell): Move => ({ number, row, col, player: playerOf(number) });

/** How many moves come before the tail. */
export const tailOffset = (game: Game): number => game.moveCount - game.tail.length;

/** The move with this number, if it is in the tail. */
export function moveInTail(game: Game, number: number): Move | undefined {
  const cell = game.tail[number - tailOffset(game) - 1];
  return cell && numbered(number, cell);
}
