import type { GameView, Problem } from '../core/contract/answers.ts';
import { backOff, onAbort, pauseAfter, sleep } from '../core/waiting.ts';
import { isTransient } from './problem.ts';
import { parseLeniently, type Transport } from './transport.ts';

/** What is used of a WebSocket. The standard one fits, and so does the `ws` package's. */
export type SocketClass = new (
  url: string,
) => {
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  send(text: string): void;
  close(): void;
};

export interface Watcher {
  readonly id: string;
  onGame(game: GameView): void;
  /** Nothing more will be pushed until the next `onGame`. */
  onLoss(): void;
}

/** API Gateway closes a socket after ten idle minutes. */
const RENEW_MS = 5 * 60_000;

/** To a page on another origin, a 404 without CORS headers looks like no answer at all. */
const UNANSWERED_LOOK_UPS = 3;

/** A client's one socket, which is open while it has a watcher. */
export class Push {
  readonly #transport: Transport;
  readonly #Socket: SocketClass;
  readonly #watchers = new Set<Watcher>();
  #running: AbortController | undefined;
  /** Set while the socket is open. */
  #send: ((action: 'watch' | 'unwatch', id: string) => void) | undefined;

  constructor(transport: Transport, Socket: SocketClass) {
    this.#transport = transport;
    this.#Socket = Socket;
  }

  /** Tells the watcher of its game until the signal aborts. */
  add(watcher: Watcher, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.#watchers.add(watcher);
    onAbort(signal, () => this.#remove(watcher));
    this.ask(watcher.id);
    if (this.#running) return;
    const running = new AbortController();
    this.#running = running;
    // It ends where there is no push, and fails where sockets are forbidden. The next watcher tries afresh.
    const over = (): void => {
      if (this.#running === running) this.#running = undefined;
    };
    this.#keepOpen(running.signal).then(over, over);
  }

  /** Asks for the game again. A socket that doesn't answer is replaced. */
  ask(id: string): void {
    this.#send?.('watch', id);
  }

  #remove(watcher: Watcher): void {
    this.#watchers.delete(watcher);
    if (this.#watchers.size === 0) {
      this.#running?.abort();
      this.#running = undefined;
    } else if (this.#of(watcher.id).length === 0) this.#send?.('unwatch', watcher.id);
  }

  #of(id: string | undefined): Watcher[] {
    return [...this.#watchers].filter((watcher) => watcher.id === id);
  }

  async #keepOpen(signal: AbortSignal): Promise<void> {
    const url = await findSocket(this.#transport, signal);
    for (let failures = 1; url; failures++) {
      signal.throwIfAborted();
      const openedAt = performance.now();
      await this.#listen(url, signal);
      signal.throwIfAborted();
      for (const watcher of this.#watchers) watcher.onLoss();
      // A socket that opens only to close again must back off too, so it is time that resets the count.
      if (performance.now() - openedAt > 60_000) failures = 1;
      await sleep(backOff(failures), signal);
    }
  }

  /** The life of one socket. */
  #listen(url: string, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const socket = new this.#Socket(url);
      let over = false;
      let renewal: ReturnType<typeof setInterval> | undefined;
      let silence: ReturnType<typeof setTimeout> | undefined;
      let forget = (): void => {};

      const end = (): void => {
        if (over) return;
        over = true;
        this.#send = undefined;
        clearInterval(renewal);
        clearTimeout(silence);
        forget();
        socket.close();
        resolve();
      };
      // A dead connection can look open for hours. Each `watch` is answered at once, so silence gives it away.
      const expectAnswer = (): void => {
        silence ??= setTimeout(end, this.#transport.timeoutMs);
      };
      const askForAll = (): void => {
        for (const id of new Set([...this.#watchers].map((watcher) => watcher.id))) this.ask(id);
      };

      socket.addEventListener('open', () => {
        if (over) return;
        this.#send = (action, game) => {
          if (action === 'watch') expectAnswer();
          socket.send(JSON.stringify({ action, game }));
        };
        renewal = setInterval(askForAll, RENEW_MS);
        askForAll();
      });
      socket.addEventListener('message', ({ data }) => {
        const { type, game, problem } = parseLeniently<Message>(String(data));
        if (over || (type !== 'game' && type !== 'problem')) return;
        clearTimeout(silence);
        silence = undefined;
        if (game && type === 'game') for (const watcher of this.#of(game.id)) watcher.onGame(game);
        if (type !== 'problem') return;
        // A game that is refused is polled until the next renewal. The socket's other games carry on.
        if (problem?.gameId && problem.status < 500) for (const watcher of this.#of(problem.gameId)) watcher.onLoss();
        else end();
      });
      socket.addEventListener('close', end);
      socket.addEventListener('error', end);
      expectAnswer();
      forget = onAbort(signal, end);
    });
  }
}

interface Message {
  readonly type: string;
  readonly game: GameView;
  readonly problem: Problem;
}

async function findSocket(transport: Transport, signal: AbortSignal): Promise<string | undefined> {
  for (let failures = 1; ; failures++) {
    try {
      return (await transport.sendOnce('GET /v1/live', { signal })).body.url;
    } catch (error) {
      if (!isTransient(error) || (error.status === 0 && failures >= UNANSWERED_LOOK_UPS)) return undefined;
      await sleep(pauseAfter(error, failures), signal);
    }
  }
}
