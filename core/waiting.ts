const FIRST_BACK_OFF_MS = 250;
const LONGEST_BACK_OFF_MS = 10_000;

/** Doubles with each failure. Half of it is random, so that clients which failed together don't return together. */
export function backOff(failures: number): number {
  const ceiling = Math.min(FIRST_BACK_OFF_MS * 2 ** (failures - 1), LONGEST_BACK_OFF_MS);
  return (ceiling * (1 + Math.random())) / 2;
}

/** How long to wait after a transient problem. The back-off comes on top of `Retry-After`, for its jitter. */
export const pauseAfter = (problem: { readonly retryAfterMs?: number }, failures: number): number =>
  (problem.retryAfterMs ?? 0) + backOff(failures);

/** Calls `listener` when the signal aborts, or now if it has. Returns the function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  signal?.addEventListener('abort', listener);
  return () => signal?.removeEventListener('abort', listener);
}

/** Lets one task wake another. A ring that nobody waits for is lost, so look at the state before each wait. */
export class Bell {
  #wake = (): void => {};

  ring(): void {
    this.#wake();
  }

  /** Resolves at the next ring or after `ms`, which may be `Infinity`. Rejects when the signal aborts. */
  async wait(ms: number, signal?: AbortSignal): Promise<void> {
    const rung = new Promise<void>((resolve) => {
      this.#wake = resolve;
    });
    const timer = Number.isFinite(ms) ? setTimeout(this.#wake, Math.max(ms, 0)) : undefined;
    const forget = onAbort(signal, this.#wake);
    await rung;
    clearTimeout(timer);
    forget();
    signal?.throwIfAborted();
  }
}

export const sleep = (ms: number, signal?: AbortSignal): Promise<void> => new Bell().wait(ms, signal);
