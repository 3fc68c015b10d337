import type { Cell } from './board.ts';
import type { Counters } from './counters.ts';
import type { Game } from './game.ts';

export type Refusal =
  | 'off_board'
  | 'move_conflict'
  | 'not_started'
  | 'game_over'
  | 'out_of_sequence'
  | 'not_your_turn'
  | 'cell_taken'
  | 'game_full'
  | 'game_not_over';

/** What a large game doesn't hold itself: a move from before its tail, or what surrounds a cell. */
export type Question =
  { readonly about: 'move'; readonly number: number } | { readonly about: 'cell'; readonly cell: Cell };

export type Finding =
  | { readonly about: 'move'; readonly cell: Cell }
  | { readonly about: 'cell'; readonly marked: boolean; readonly counters: Counters };

/** `game` is the next state if the command was accepted, and otherwise the state that it met. */
export type Outcome =
  | { readonly kind: 'accepted'; readonly game: Game }
  | { readonly kind: 'replayed'; readonly game: Game }
  | { readonly kind: 'refused'; readonly game: Game; readonly code: Refusal };

export type Decision = Outcome | { readonly kind: 'asks'; readonly question: Question };

export const accepted = (next: Game): Outcome => ({ kind: 'accepted', game: { ...next, version: next.version + 1 } });

export const replayed = (game: Game): Outcome => ({ kind: 'replayed', game });

export const refused = (game: Game, code: Refusal): Outcome => ({ kind: 'refused', game, code });
