// What can be asked of a game, and what can come of it. A `token` or `invite` here is the hash of what the caller sent.
import type { Board, Cell, Player, Reason } from './board.ts';
import type { Counters } from './counters.ts';
import type { GameState, Holder, Origin } from './game.ts';

/** A game to be made, if there is none with its id. */
export interface Draft {
  readonly origin: Origin;
  /** Legal moves that don't end the game. */
  readonly opening: readonly Cell[];
}

export interface MoveCommand {
  readonly type: 'move';
  readonly token: string;
  readonly number: number;
  readonly cell: Cell;
  /** The seat that the caller believes to have, if they said. */
  readonly player?: Player | null;
}

export interface DrawCommand {
  readonly type: 'agree_draw';
  readonly token: string;
  readonly moveCount: number;
  /** Asked only in a game against the bot, which answers an offer at once. */
  readonly botAgrees: (board: Board, moves: readonly Cell[], bot: Player) => boolean;
}

/** A caller who wants a seat. Their token depends on the game that they find, and on the seat. */
export type Newcomer = (game: Pick<Origin, 'nonce'>, seat: Player) => Holder;

/** What only the holder of a seat may ask. */
export type SeatCommand =
  | MoveCommand
  | { readonly type: 'resign'; readonly token: string }
  | { readonly type: 'cancel'; readonly token: string }
  | DrawCommand
  /** On a finished game: may it have a rematch? */
  | { readonly type: 'ask_rematch'; readonly token: string }
  /**
   * Sent to a rematch, to say that this seat wants to play. With a `draft`, it creates the rematch if that is not
   * there.
   */
  | { readonly type: 'sit_down'; readonly token: string; readonly draft?: Draft };

export type Command =
  | SeatCommand
  | { readonly type: 'join'; readonly invite: string; readonly newcomer: Newcomer }
  /**
   * Sent to a game of a pool, to wait in it or take its free seat. It has no `draft` if the pool already points at a
   * later game, because this one must then not be created.
   */
  | { readonly type: 'seek'; readonly newcomer: Newcomer; readonly draft?: Draft }
  | { readonly type: 'create'; readonly newcomer: Newcomer; readonly draft: Draft }
  | { readonly type: 'read' }
  /** The two steps of erasing a user, by id: end the game if it is open, and then take them out of it. */
  | { readonly type: 'withdraw'; readonly user: string }
  | { readonly type: 'erase'; readonly user: string }
  /** Writes a rematch's id into the finished game. The nonce keeps it out of a newer game that has the same id. */
  | { readonly type: 'name_rematch'; readonly id: string; readonly nonce: string };

export const draftOf = (command: Command): Draft | undefined => ('draft' in command ? command.draft : undefined);

export type Refusal =
  | Reason
  | 'game_not_found'
  | 'wrong_token'
  | 'wrong_invite'
  | 'wrong_player'
  | 'key_reused'
  | 'move_conflict'
  | 'not_started'
  | 'out_of_sequence'
  | 'game_full'
  | 'game_started'
  | 'already_waiting'
  | 'stale_offer'
  | 'early_offer'
  | 'game_not_over'
  | 'banned'
  | 'league_closed';

/** A game's next state, the moves that lead there, and the new counters of the lines that those are on. */
export interface Change {
  readonly game: GameState;
  readonly moves: readonly Cell[];
  readonly counters: Counters;
}

export type Decision =
  | { readonly kind: 'accepted'; readonly change: Change }
  /** What the command asks for is so already. */
  | { readonly kind: 'replayed' }
  | { readonly kind: 'refused'; readonly refusal: Refusal };

export const withoutMoves = (game: GameState): Change => ({ game, moves: [], counters: new Map() });

export const accepted = (change: Change): Extract<Decision, { kind: 'accepted' }> => ({
  kind: 'accepted',
  change: { ...change, game: { ...change.game, version: change.game.version + 1 } },
});

export const REPLAYED: Decision = { kind: 'replayed' };

export const refused = (refusal: Refusal): Decision => ({ kind: 'refused', refusal });
