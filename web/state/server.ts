// The page's one way to the API.
import { computed, signal } from '@preact/signals';
import { type Client, type ClientOptions, createClient, ProblemError } from '../../client/index.ts';
import { Bell, onAbort, pauseAfter } from '../../core/waiting.ts';
import { apiUrl } from './link.ts';
import { watching } from './notices.ts';
import { ME, recall } from './storage.ts';

const SLOW_MS = 2500;

/** Those that are late, and a bell for each call that is waiting to be sent again. */
const slow = signal<readonly RequestInit[]>([]);
const stalled = signal<readonly Bell[]>([]);

export const connection = computed(() => {
  if (stalled.value.length > 0 || watching.value === 'reconnecting') return 'reconnecting';
  return slow.value.length > 0 ? 'slow' : watching.value;
});

/** One attempt, so that the page gets to say what is wrong. It then keeps trying by itself. */
const OPTIONS: ClientOptions = {
  attempts: 1,
  async fetch(url, init) {
    const late = setTimeout(() => (slow.value = [...slow.value, init]), SLOW_MS);
    // A search is called off as its tab closes, so that request must outlive the tab.
    const keepalive = url.endsWith('/cancel');
    try {
      // Where there is no push, this path says so without the 404 that a browser would log.
      return await fetch(url.replace(/\/v1\/live$/, '/push'), { ...init, keepalive });
    } finally {
      clearTimeout(late);
      slow.value = slow.value.filter((each) => each !== init);
    }
  },
};

export const client = createClient(apiUrl(), OPTIONS);

/** For what a private server gives only to those who have its key. */
export const withCreateKey = (): Client => createClient(apiUrl(), { ...OPTIONS, createKey: recall(ME, 'createKey') });

const userIds = new Map<string, string>();

/** The server is asked, because a browser can't hash on a plain-http origin. */
export async function userIdOf(key: string): Promise<string> {
  const request = { query: { limit: 1 }, headers: { 'user-key': key } };
  const id = userIds.get(key) ?? (await client.request('GET /v1/me/games', request)).user.id;
  userIds.set(key, id);
  return id;
}

/** A proxy or a sign-in page has answered in the API's place. That says nothing about the game. */
export const isBlocked = ({ code, status }: ProblemError): boolean =>
  code === 'gateway' && [401, 403, 407].includes(status);

/** For `catch`: makes a value of a problem, and nothing of an abort. Any other error is a bug, and is thrown. */
export function ifProblem(error: unknown): ProblemError | undefined {
  if (error instanceof ProblemError) return error;
  if (error instanceof DOMException && error.name === 'AbortError') return undefined;
  throw error;
}

/** Makes a call until it is answered or refused. */
export async function insist<Result>(call: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  const bell = new Bell();
  try {
    for (let failures = 1; ; failures++) {
      try {
        return await call();
      } catch (error) {
        if (!(error instanceof ProblemError && (error.transient || isBlocked(error)))) throw error;
        if (failures === 1) stalled.value = [...stalled.value, bell];
        await bell.wait(pauseAfter(error, failures), signal);
      }
    }
  } finally {
    stalled.value = stalled.value.filter((each) => each !== bell);
  }
}

/** For when the network seems to be back. */
export function retryNow(): void {
  for (const bell of stalled.value) bell.ring();
}

const listeners = new Set([retryNow]);

/** For when the network comes or goes, or the tab is looked at again. */
export function wake(): void {
  for (const listener of [...listeners]) listener();
}

export function onWaking(listener: () => void, signal?: AbortSignal): void {
  listeners.add(listener);
  onAbort(signal, () => listeners.delete(listener));
}
