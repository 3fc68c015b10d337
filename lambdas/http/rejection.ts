import { Rejection } from '../../core/contract/problems.ts';
import { OptionsError } from '../../core/rules/options.ts';
import { IllegalMoveError } from '../../core/rules/tic-tac-toe.ts';
import { UnavailableError } from '../store/table.ts';

/** Whatever was thrown, as a problem. The rules' own errors are the caller's to read; no other shows the inside. */
export function asRejection(error: unknown): Rejection {
  if (error instanceof Rejection) return error;
  if (error instanceof OptionsError) return new Rejection('invalid_request', error.message);
  if (error instanceof IllegalMoveError) {
    return new Rejection('illegal_move', error.message, { move: error.move, reason: error.reason });
  }
  if (error instanceof UnavailableError) {
    const detail = 'The outcome is unknown. Wait a moment, then send the same request again.';
    return new Rejection('unavailable', detail, {}, error);
  }
  return new Rejection('internal', 'The outcome is unknown. It is safe to send the same request again.', {}, error);
}
