import type { GameView } from '../lambdas/contract/answers.ts';
import { isTransient } from './problem.ts';
import { type SocketClass, subscribe } from './push.ts';
import { type Abortable, gamePath, pauseAfter, type Transport } from './transport.ts';
import { Bell, onAbort, sleep } from './waiting.ts';

export interface WatchSettings {
  /** The time between reads where there is no push. 1,000 by default, and up to ten times that in a quiet game. */
  readonly pollMs?: number;
  /** The global one by default. Node 20 has none, and polls unless it is given one, such as the `ws` package's. */
  readonly WebSocket?: SocketClass;
}

export type Connection = 'push' | 'polling' | 'reconnecting';

export interface WatchOptions extends Abortable {
  /** Told how changes are arriving, whenever that changes. */
  readonly onConnection?: (connection: Connection) => void;
}

/** Two tasks feed this: a socket, and reads for whatever the socket can't tell. A slow consumer gets the newest game. */
export async function* watch(
  transport: Transport,
  { pollMs = 1000, WebSocket: Socket = globalThis.WebSocket }: WatchSettings,
  id: string,
  { signal: callers, onConnection }: WatchOptions,
): AsyncGenerator<GameView, void> {
  const tasks = new AbortController();
  const { signal } = tasks;
  const forget = onAbort(callers, () => tasks.abort(callers?.reason));
  const consumer = new Bell();
  const reader = new Bell();
  let newest: GameView | undefined;
  let changedAt = Date.now();
  let readAt = Number.NEGATIVE_INFINITY;
  let connection: Connection | undefined;
  let pushing = false;

  function connect(next: Connection): void {
    if (next !== connection && !signal.aborted) onConnection?.(next);
    connection = next;
  }

  function offer(game: GameView): void {
    if (newest && game.version <= newest.version) return;
    newest = game;
    changedAt = Date.now();
    consumer.ring();
  }

  /** On the local clock. */
  function nextRead(): number {
    const quietMs = readAt - changedAt;
    const poll = pushing ? Number.POSITIVE_INFINITY : readAt + Math.min(Math.max(quietMs / 30, pollMs), 10 * pollMs);
    if (!newest?.deadline || !newest.turnSeconds) return poll;
    // Whatever the clocks say, the turn began before it was seen here, so it is over one turn's time after that.
    const latest = changedAt + newest.turnSeconds * 1000;
    const due = Math.min(Date.parse(newest.deadline) - transport.now() + Date.now(), latest);
    if (readAt < due) return Math.min(poll, due);
    // The game outlived a read at its deadline, so this clock is ahead by an unknown time.
    const again = readAt + Math.max(readAt - Math.max(due, changedAt), pollMs);
    return Math.min(poll, readAt < latest ? Math.min(again, latest) : again);
  }

  async function keepReading(): Promise<never> {
    let etag: string | null = null;
    for (let failures = 0; ; ) {
      try {
        const headers: Record<string, string> = etag ? { 'if-none-match': etag } : {};
        const sentAt = Date.now();
        const answer = await transport.sendOnce<GameView | null>('GET', gamePath(id), { headers, signal });
        [etag, readAt, failures] = [answer.etag ?? etag, sentAt, 0];
        if (answer.body) offer(answer.body);
        if (!pushing) connect('polling');
      } catch (error) {
        if (!isTransient(error)) throw error;
        if (!pushing) connect('reconnecting');
        await sleep(pauseAfter(error, ++failures), signal);
        continue;
      }
      while (Date.now() < nextRead()) await reader.wait(nextRead() - Date.now(), signal);
    }
  }

  function onGame(game: GameView): void {
    pushing = true;
    connect('push');
    offer(game);
    reader.ring();
  }

  function onClose(): void {
    pushing = false;
    reader.ring();
  }

  keepReading().catch((error) => tasks.abort(error));
  // This fails only when aborted, or where sockets are forbidden outright. Then the reads carry on alone.
  if (Socket) subscribe({ transport, Socket, id, signal, onGame, onClose }).catch(onClose);

  try {
    for (let given: GameView | undefined; !given?.rematch; ) {
      signal.throwIfAborted();
      if (newest && newest !== given) {
        given = newest;
        yield given;
      } else await consumer.wait(Number.POSITIVE_INFINITY, signal);
    }
  } finally {
    forget();
    tasks.abort();
  }
}
