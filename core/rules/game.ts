import { type Cell, other, type Player, playerOf, type Run, type Winner } from './board.ts';
import type { Level, Options } from './options.ts';

export const ENDINGS = ['line', 'full_board', 'resignation', 'timeout', 'agreement', 'cancelled'] as const;
export const STATUSES = ['waiting', 'pending', 'won', 'draw'] as const;

export type Ending = (typeof ENDINGS)[number];
export type Status = (typeof STATUSES)[number];

export type BySeat<Value> = Readonly<Record<Player, Value>>;

export interface User {
  /** Public, and a one-way function of the user's key. */
  readonly id: string;
  readonly name: string | null;
  /** The seat's claim. From it and the user's key, the seat's token can be worked out again. */
  readonly claim: string;
}

/** Whoever takes a seat. */
export interface Holder {
  /** The hash of the seat's token. */
  readonly token: string;
  readonly user: User | null;
  /** All that is left of a user who has been erased. It keeps a repeat of their request from being taken as new. */
  readonly erasedClaim?: string;
}

/** What is given when a game is made. Times are epoch milliseconds. */
export interface Origin {
  readonly id: string;
  /** Tells this game from an expired one that had the same id. */
  readonly nonce: string;
  readonly options: Options;
  /** The hash of the invite, if there is one. */
  readonly invite: string | null;
  /** The ids of the leagues in which the game counts. */
  readonly leagues: readonly string[];
  /** `null` for a bot's seat or a free one. */
  readonly seats: BySeat<Holder | null>;
  /** The seat that play is waiting for, or 0 once it has begun. */
  readonly awaited: Player | 0;
  readonly createdAt: number;
  readonly expiresAt: number | null;
}

/** All of a game but its marks, of which the rules are shown only those that a command needs. */
export interface GameState extends Origin {
  readonly version: number;
  readonly moveCount: number;
  readonly winner: Winner;
  readonly endedBy: Ending | null;
  /** Only a league's game keeps it. */
  readonly endedAt: number | null;
  /** The winning run, if the game ended by one. */
  readonly line: Run | null;
  /** The instant at which the seat to move loses, or a waiting game is cancelled. */
  readonly deadline: number | null;
  /** With a clock, each seat's milliseconds as of `turnStartedAt`. */
  readonly remainingMs: BySeat<number> | null;
  /** `null` unless a clock is running, or the turn has been extended for the bot. */
  readonly turnStartedAt: number | null;
  /** Up to when this turn has been given back the time of outages, if it has met one. */
  readonly creditedUntil: number | null;
  /** Whether this turn's deadline once fell inside an outage. A loss on time is then not rated. */
  readonly isExcused: boolean;
  /** The seat that has agreed to a draw in this position, or 0. */
  readonly drawOffer: Player | 0;
  readonly rematch: string | null;
}

export interface Move extends Cell {
  readonly number: number;
  readonly player: Player;
}

export function statusOf(game: GameState): Status {
  if (game.awaited) return 'waiting';
  if (!game.endedBy) return 'pending';
  return game.winner ? 'won' : 'draw';
}

export const turnOf = (game: GameState): Player | 0 =>
  statusOf(game) === 'pending' ? playerOf(game.moveCount + 1) : 0;

export function botOf({ options }: Origin): { player: Player; level: Level } | null {
  return options.level && { player: other(options.player), level: options.level };
}

/** The seat whose token has this hash. */
export function seatOf({ seats }: Origin, token: string): Player | undefined {
  if (seats[1]?.token === token) return 1;
  return seats[2]?.token === token ? 2 : undefined;
}

export const CLAIM_LENGTH = 16;

/**
 * A claim records which `Idempotency-Key` took a seat, without giving the key away. It is the start of the hash of the
 * token that this key would get with no user.
 */
export const claimOf = ({ token, user, erasedClaim }: Holder): string =>
  user?.claim ?? erasedClaim ?? token.slice(0, CLAIM_LENGTH);

/** The ids of a game's users, each once. */
export const usersOf = ({ seats }: Origin): string[] =>
  [...new Set([seats[1]?.user?.id, seats[2]?.user?.id])].filter((id) => id !== undefined);

/** Whether one of its users has been erased. */
export const isErased = ({ seats }: Origin): boolean => Boolean(seats[1]?.erasedClaim ?? seats[2]?.erasedClaim);

export const isExpired = ({ expiresAt }: Pick<Origin, 'expiresAt'>, now: number): boolean =>
  expiresAt !== null && now >= expiresAt;

export const numbered = (number: number, { row, col }: Cell): Move => ({ number, row, col, player: playerOf(number) });
