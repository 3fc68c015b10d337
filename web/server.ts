// The page's one way to the API.
import { type ClientOptions, createClient, ProblemError } from '../client/index.ts';
import { Bell, pauseAfter } from '../core/waiting.ts';
import { apiUrl } from './link.ts';
import { showTrouble } from './notices.ts';

const SLOW_MS = 2500;

/** One for each call that is waiting to be sent again. */
const stalled = new Set<Bell>();

/** One attempt, so that the page gets to say what is wrong. It then keeps trying by itself. */
const OPTIONS: ClientOptions = {
  attempts: 1,
  async fetch(url, init) {
    const late = setTimeout(showTrouble, SLOW_MS, init, 'slow');
    // A wait is called off as its tab closes, so that request must outlive the tab.
    const keepalive = url.endsWith('/cancel');
    try {
      // Where there is no push, this path says so without the 404 that a browser would log.
      return await fetch(url.replace(/\/v1\/live$/, '/push'), { ...init, keepalive });
    } finally {
      clearTimeout(late);
      showTrouble(init);
    }
  },
};

export const client = createClient(apiUrl(), OPTIONS);

/** A proxy or a sign-in page has answered in the API's place. That says nothing about the game. */
export const isBlocked = ({ code, status }: ProblemError): boolean =>
  code === 'gateway' && [401, 403, 407].includes(status);

/** Makes a call until it is answered or refused. */
export async function insist<Result>(call: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  const bell = new Bell();
  try {
    for (let failures = 1; ; failures++) {
      try {
        return await call();
      } catch (error) {
        if (!(error instanceof ProblemError && (error.transient || isBlocked(error)))) throw error;
        stalled.add(bell);
        showTrouble(bell, 'reconnecting');
        await bell.wait(pauseAfter(error, failures), signal);
      }
    }
  } finally {
    stalled.delete(bell);
    showTrouble(bell);
  }
}

/** For when the network seems to be back. */
export function retryNow(): void {
  for (const bell of stalled) bell.ring();
}

/** Calls `listener` when the network comes or goes, or the tab is looked at again. */
export function onWaking(listener: () => void, signal?: AbortSignal): void {
  for (const type of ['online', 'offline']) addEventListener(type, listener, { signal });
  document.addEventListener('visibilitychange', () => document.hidden || listener(), { signal });
}
