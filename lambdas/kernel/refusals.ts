// From the loop's outcome to a status, or to a problem that tells the caller what to do.
import { PROBLEMS, type ProblemCode, Rejection } from '../../core/contract/problems.ts';
import type { Refusal } from '../../core/rules/commands.ts';
import { type GameState, isErased, turnOf } from '../../core/rules/game.ts';
import type { Head } from '../store/head.ts';
import { viewOf } from './view.ts';

/** `head` is the one that the command made if it was accepted, and otherwise the one that it met. */
export type Outcome =
  | { readonly kind: 'accepted' | 'replayed'; readonly head: Head }
  | { readonly kind: 'refused'; readonly head?: Head; readonly refusal: Refusal };

const KEY_REUSED = 'This Idempotency-Key was used with other options, or by another user or league. Use a fresh key.';

/** These need no game. */
const PLAIN_DETAILS = {
  game_not_found: 'No game has this id. Check the id; the game may also have expired.',
  banned: "A player of this game is banned from its league. Only the league's owner can lift that.",
  league_closed:
    'The league is closed to all but its members. Give its owner your user id, and play with that user\'s "User-Key".',
};

const DETAILS: Record<Exclude<Refusal, keyof typeof PLAIN_DETAILS>, (game: GameState) => string> = {
  wrong_token: () => 'Send the token that came with your seat in this game, as "Authorization: Bearer TOKEN".',
  wrong_invite: () => "The invite is not this game's. Ask the game's creator for it.",
  wrong_player: () => '"player" is not the seat of the token. Leave it out, or send that seat\'s token.',
  key_reused: () => KEY_REUSED,
  off_board: ({ options }) => `"row" and "col" must be from 0 to ${options.size - 1} on this board.`,
  move_conflict: ({ moveCount }) =>
    `That number was played by another seat or on another cell. The last move is number ${moveCount}.`,
  not_started: ({ awaited }) => `The game starts when player ${awaited} is there. Wait until its status is "pending".`,
  game_over: (game) => {
    if (isErased(game)) return 'The game has ended, and one of its users has been erased. Start a new one.';
    if (game.endedBy === 'cancelled') return 'The game was cancelled before it began. Start a new one.';
    return `The game has ended, ${game.winner ? `won by player ${game.winner}` : 'in a draw'}. Ask for a rematch to play on.`;
  },
  out_of_sequence: ({ moveCount }) => `The next move is number ${moveCount + 1}. Send that one first.`,
  not_your_turn: (game) =>
    `Move ${game.moveCount + 1} is player ${turnOf(game)}'s. Wait for it, or send that seat's token.`,
  cell_taken: ({ moveCount }) => `That cell is marked. Send move ${moveCount + 1} with a free one.`,
  game_full: () => 'Someone has used this invite. If it was you, send the same Idempotency-Key again to get your seat.',
  game_started: () => 'Only a waiting game can be cancelled. Resign this one, or agree a draw.',
  already_waiting: () => 'You are already waiting for an opponent in this game. Wait on, or cancel it first.',
  stale_offer: ({ moveCount }) => `The game has moved on. To agree a draw as it stands now, name ${moveCount} moves.`,
  early_offer: ({ moveCount }) =>
    `The game has only ${moveCount} moves. To agree a draw as it stands, name that number.`,
  game_not_over: () => 'Only a finished game can have a rematch. Finish it or resign first.',
};

function codeOf(refusal: Refusal): ProblemCode {
  switch (refusal) {
    case 'wrong_token':
    case 'wrong_invite':
      return 'unauthorized';
    case 'wrong_player':
      return 'invalid_request';
    case 'stale_offer':
      return 'move_conflict';
    case 'early_offer':
      return 'out_of_sequence';
    default:
      return refusal;
  }
}

export function rejectionOf(refusal: Refusal, head: Head | undefined): Rejection {
  if (refusal === 'banned' || refusal === 'league_closed') return new Rejection(refusal, PLAIN_DETAILS[refusal]);
  if (refusal === 'game_not_found' || !head) return new Rejection('game_not_found', PLAIN_DETAILS.game_not_found);
  const code = codeOf(refusal);
  return new Rejection(code, DETAILS[refusal](head.game), PROBLEMS[code].status === 409 ? { game: viewOf(head) } : {});
}

export const keyReused = (): Rejection => new Rejection('key_reused', KEY_REUSED);

/** The head after a command that was accepted or replayed. A refusal is thrown as its problem. */
export function unlessRefused(outcome: Outcome): Head {
  if (outcome.kind === 'refused') throw rejectionOf(outcome.refusal, outcome.head);
  return outcome.head;
}

/** 201 says that this request made the change, and 200 that the change is in place. */
export const statusFor = (outcome: Outcome): number => (outcome.kind === 'accepted' ? 201 : 200);
