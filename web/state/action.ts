// What a player can ask of the server.
import type { GameOptions, Move } from '../../client/index.ts';
import type { Player } from '../../core/rules/board.ts';

type LeagueKeys = string | readonly string[];

interface Create {
  readonly kind: 'create';
  readonly options: GameOptions;
  readonly leagueKey?: LeagueKeys;
  /** The seat with which the game that it comes from is resigned. */
  readonly resigns?: Player;
  /** It is wanted only if the game that it comes from was called off in time. */
  readonly ifCancelled?: true;
  /** It is a search whose tab was closed or reloaded before the answer came. */
  readonly isLeft?: boolean;
}

/** A new game has no id yet, so its `id` is that of the game that it comes from, or `ME`. */
export type Action = { readonly id: string } & (
  | Create
  | { readonly kind: 'join'; readonly invite: string }
  | { readonly kind: 'move'; readonly move: Move }
  | { readonly kind: 'resign'; readonly player: Player }
  | { readonly kind: 'draw'; readonly moveCount: number; readonly accepts?: boolean }
  | { readonly kind: 'rematch'; readonly waitSeconds?: number; readonly leagueKey?: LeagueKeys }
  // Calls off a search whose answer never came. That is any search of this user's but the `known` ones.
  | { readonly kind: 'withdraw'; readonly known: readonly string[] }
  | { readonly kind: 'accept' | 'cancel' | 'erase' }
);

/** With all that a repeat must say again. `key` is also its own id, and its `Idempotency-Key`. */
export type QueuedAction = Action & {
  readonly key: string;
  readonly order: number;
  readonly userKey?: string;
  readonly name?: string;
};
