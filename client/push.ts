import type { GameView, Problem } from '../lambdas/contract/answers.ts';
import { isTransient, ProblemError } from './problem.ts';
import { parseLeniently, pauseAfter, type Transport } from './transport.ts';
import { backOff, onAbort, sleep } from './waiting.ts';

/** What is used of a WebSocket. The standard one fits, and so does the `ws` package's. */
export type SocketClass = new (
  url: string,
) => {
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  send(text: string): void;
  close(): void;
};

interface Subscription {
  readonly transport: Transport;
  readonly Socket: SocketClass;
  readonly id: string;
  readonly signal: AbortSignal;
  onGame(game: GameView): void;
  onClose(): void;
}

/** API Gateway closes a socket after ten idle minutes. */
const RENEW_MS = 5 * 60_000;

/** Keeps a socket watching the game until the signal aborts. Returns at once where the server has no push. */
export async function subscribe(subscription: Subscription): Promise<void> {
  const { transport, signal } = subscription;
  const url = await findSocket(transport, signal);
  for (let failures = 1; url; failures++) {
    const openedAt = Date.now();
    const refusal = await listen(url, subscription);
    subscription.onClose();
    // A socket that opens only to close again must back off too, so it is time that resets the count.
    if (Date.now() - openedAt > 60_000) failures = 1;
    await sleep(refusal === 'too_many_watchers' ? RENEW_MS : backOff(failures), signal);
  }
}

async function findSocket(transport: Transport, signal: AbortSignal): Promise<string | undefined> {
  for (let failures = 1; ; failures++) {
    try {
      return (await transport.sendOnce<{ url: string }>('GET', '/v1/live', { signal })).body.url;
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      if (!isTransient(error)) return undefined;
      await sleep(pauseAfter(error, failures), signal);
    }
  }
}

/** The life of one socket. Resolves when it is over, with the problem's code if the watch was refused. */
function listen(url: string, { transport, Socket, id, signal, onGame }: Subscription): Promise<string | undefined> {
  return new Promise((resolve) => {
    const socket = new Socket(url);
    let over = false;
    let renewal: ReturnType<typeof setInterval> | undefined;
    // A dead connection can look open for hours. Each `watch` is answered at once, so silence gives it away.
    let silence = setTimeout(end, transport.timeoutMs);
    let forget = (): void => {};

    function end(code?: string): void {
      if (over) return;
      over = true;
      clearInterval(renewal);
      clearTimeout(silence);
      forget();
      socket.close();
      resolve(code);
    }

    function ask(): void {
      clearTimeout(silence);
      silence = setTimeout(end, transport.timeoutMs);
      socket.send(JSON.stringify({ action: 'watch', game: id }));
    }

    socket.addEventListener('open', () => {
      renewal = setInterval(ask, RENEW_MS);
      ask();
    });
    socket.addEventListener('message', ({ data }) => {
      const { type, game, problem } = parseLeniently<{ type: string; game: GameView; problem: Problem }>(String(data));
      if (type === 'problem') end(problem?.code);
      if (over || type !== 'game' || !game) return;
      clearTimeout(silence);
      onGame(game);
    });
    socket.addEventListener('close', () => end());
    socket.addEventListener('error', () => end());
    forget = onAbort(signal, () => end());
  });
}
