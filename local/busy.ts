// For requests that wait for something scarce, such as a thread.
import { Rejection } from '../core/contract/problems.ts';

/** Whether the caller has gone, so that nobody waits for the answer. */
export type HasHungUp = () => boolean;

/** After this, the caller gets `503`. */
export const MAX_WAIT_MS = 5000;

export const busy = (): Rejection =>
  new Rejection(
    'unavailable',
    'The server is too busy to work this out. Wait a moment, then send the same request again.',
  );
