import type { Problem } from './answers.ts';

export const PROBLEMS = {
  invalid_request: { status: 400, title: 'The request is malformed' },
  unauthorized: { status: 401, title: 'The token, invite or key is missing or wrong' },
  forbidden: { status: 403, title: 'The key does not allow this' },
  banned: { status: 403, title: 'A player is banned from the league' },
  league_closed: { status: 403, title: 'The league seats only its members' },
  game_not_found: { status: 404, title: 'There is no such game' },
  result_not_found: { status: 404, title: 'There is no such result' },
  move_conflict: { status: 409, title: 'Another move has that number' },
  not_started: { status: 409, title: 'The game is waiting for a player' },
  game_over: { status: 409, title: 'The game is over' },
  out_of_sequence: { status: 409, title: 'The move number is too high' },
  not_your_turn: { status: 409, title: "It is the other seat's turn" },
  cell_taken: { status: 409, title: 'The cell is already marked' },
  game_full: { status: 409, title: 'Both seats are taken' },
  game_not_over: { status: 409, title: 'The game is not over' },
  game_started: { status: 409, title: 'The game has begun' },
  already_waiting: { status: 409, title: 'The user is already waiting for an opponent' },
  too_large: { status: 413, title: 'The request is too large' },
  off_board: { status: 422, title: 'The cell is not on the board' },
  illegal_move: { status: 422, title: 'The list has an illegal move' },
  key_reused: { status: 422, title: 'The key was used with other options, or by another user or league' },
  too_many_watchers: { status: 429, title: 'There are too many watchers' },
  internal: { status: 500, title: 'The service failed' },
  unavailable: { status: 503, title: 'The service is unavailable' },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

type Extensions = Pick<Problem, 'game' | 'gameId' | 'move' | 'reason'>;

/** Ends a request with an RFC 9457 problem. A `cause` goes to the log, never to the caller. */
export class Rejection extends Error {
  override readonly name = 'Rejection';
  readonly problem: Problem;

  constructor(code: ProblemCode, detail: string, extensions: Extensions = {}, cause?: unknown) {
    super(code, { cause });
    this.problem = { ...PROBLEMS[code], code, detail, ...extensions };
  }
}
