import { ProblemError } from '../contract/problems.ts';
import { viewOf } from '../contract/view.ts';
import type { Outcome, Refusal } from '../rules/decision.ts';
import { type Game, turnOf } from '../rules/game.ts';
import { UnavailableError } from '../store/errors.ts';

const DETAILS: Record<Refusal, (game: Game) => string> = {
  off_board: ({ options }) => `"row" and "col" must be from 0 to ${options.size - 1} on this board.`,
  move_conflict: ({ moveCount }) =>
    `That number was played by another seat or on another cell. The last move is number ${moveCount}.`,
  not_started: ({ awaited }) => `The game starts when player ${awaited} is there. Wait until its status is "pending".`,
  game_over: ({ winner }) =>
    `The game has ended, ${winner ? `won by player ${winner}` : 'in a draw'}. Ask for a rematch to play on.`,
  out_of_sequence: ({ moveCount }) => `The next move is number ${moveCount + 1}. Send that one first.`,
  not_your_turn: (game) =>
    `Move ${game.moveCount + 1} is player ${turnOf(game)}'s. Wait for it, or send that seat's token.`,
  cell_taken: ({ moveCount }) => `That cell is marked. Send move ${moveCount + 1} with a free one.`,
  game_full: () => 'Someone has used this invite. If it was you, send the same Idempotency-Key again to get your seat.',
  game_not_over: () => 'Only a finished game can have a rematch. Finish it or resign first.',
};

/** The game after a command that was accepted or replayed. A refusal is thrown as its problem. */
export function unlessRefused(outcome: Outcome): Game {
  if (outcome.kind !== 'refused') return outcome.game;
  const { code, game } = outcome;
  throw new ProblemError(code, DETAILS[code](game), code === 'off_board' ? {} : { game: viewOf(game) });
}

/** 201 says that this request made the change, and 200 that the change is in place. */
export const statusFor = (outcome: Outcome): number => (outcome.kind === 'accepted' ? 201 : 200);

export function refuseIfUnavailable(error: unknown): never {
  if (!(error instanceof UnavailableError)) throw error;
  throw new ProblemError(
    'unavailable',
    'The outcome is unknown. Wait a moment, then send the same request again.',
    {},
    error,
  );
}
