import type { GameView } from '../core/contract/answers.ts';
import { Bell, onAbort, pauseAfter, sleep } from '../core/waiting.ts';
import { isTransient } from './problem.ts';
import type { Push, SocketClass, Watcher } from './push.ts';
import type { Abortable, Transport } from './transport.ts';

export interface WatchSettings {
  /** The shortest time between a watch's reads, 1,000 by default. With push, or in a quiet game, it is up to eight times that. */
  readonly pollMs?: number;
  /** The global one by default. Node 20 has none, and polls unless it is given one, such as the `ws` package's. */
  readonly WebSocket?: SocketClass;
}

export type Connection = 'push' | 'polling' | 'reconnecting';

export interface WatchOptions extends Abortable {
  /** Told how changes are arriving, whenever that changes. */
  readonly onConnection?: (connection: Connection) => void;
}

interface Sources {
  readonly transport: Transport;
  readonly push: Push | undefined;
  readonly pollMs: number;
}

/**
 * The longest waits between reads, as multiples of `pollMs`. Eight seconds mean that a missed change is seen within
 * ten. After the end, only a rematch can come, so the wait is longer.
 */
const LONGEST_GAP = { open: 8, ended: 30 };

/** Under a clock, news may be late by this part of the time that a player has. */
const SHARE_OF_TURN = 0.1;

const isFinal = (game: GameView | undefined): boolean =>
  Boolean(game?.rematch || game?.erased) || game?.endedBy === 'cancelled';

/**
 * Two tasks feed this: the socket, and reads, which go on because a dead socket looks like a quiet game. A slow consumer
 * gets the newest game. Times are `performance.now()`, which setting the clock doesn't move.
 */
export async function* watch(
  { transport, push, pollMs }: Sources,
  id: string,
  { signal: callers, onConnection }: WatchOptions,
): AsyncGenerator<GameView, void> {
  const tasks = new AbortController();
  const { signal } = tasks;
  const forget = onAbort(callers, () => tasks.abort(callers?.reason));
  const consumer = new Bell();
  const reader = new Bell();
  let newest: GameView | undefined;
  let changedAt = 0;
  let readAt = 0;
  let connection: Connection | undefined;
  let pushing = false;

  function connect(next: Connection): void {
    if (next !== connection && !signal.aborted) onConnection?.(next);
    connection = next;
  }

  /** Returns whether it was news. */
  function offer(game: GameView): boolean {
    if (newest && game.version <= newest.version) return false;
    newest = game;
    changedAt = performance.now();
    consumer.ring();
    return true;
  }

  function gap({ endedBy, turnSeconds, remainingMs }: GameView): number {
    const wanted = pushing ? Infinity : (readAt - changedAt) / 30;
    const turnMs = endedBy ? Infinity : Math.min((turnSeconds ?? Infinity) * 1000, ...(remainingMs ?? []));
    const longest = LONGEST_GAP[endedBy && pushing ? 'ended' : 'open'] * pollMs;
    return Math.max(Math.min(wanted, turnMs * SHARE_OF_TURN, longest), pollMs);
  }

  function untilNextRead(): number {
    const now = performance.now();
    const poll = readAt + (newest ? gap(newest) : pollMs);
    if (!newest?.deadline) return poll - now;
    const due = Date.parse(newest.deadline) - transport.now() + now;
    // If the game outlived a read at its deadline, this clock is ahead by an unknown time.
    return Math.min(poll, readAt < due ? due : readAt + Math.max(readAt - due, pollMs)) - now;
  }

  const watcher: Watcher = {
    id,
    onGame(game) {
      pushing = true;
      connect('push');
      offer(game);
      reader.ring();
    },
    onLoss() {
      pushing = false;
      reader.ring();
    },
  };

  async function keepReading(): Promise<never> {
    let etag: string | undefined;
    for (let failures = 0; ; ) {
      try {
        const sentAt = performance.now();
        const isFirst = !newest;
        const headers = { 'if-none-match': etag };
        const answer = await transport.sendOnce('GET /v1/games/{id}', { params: { id }, headers, signal });
        etag = answer.etag ?? etag;
        readAt = sentAt;
        failures = 0;
        if (answer.body && offer(answer.body) && pushing) {
          // The socket missed this, so it isn't trusted until it answers.
          pushing = false;
          push?.ask(id);
        }
        // Only now that the server is known to answer, so that an outage isn't taken for a server without push.
        if (isFirst && !isFinal(newest)) push?.add(watcher, signal);
        connect(pushing ? 'push' : 'polling');
      } catch (error) {
        if (!isTransient(error)) throw error;
        connect('reconnecting');
        await sleep(pauseAfter(error, ++failures), signal);
        continue;
      }
      while (untilNextRead() > 0) await reader.wait(untilNextRead(), signal);
    }
  }

  keepReading().catch((error) => tasks.abort(error));

  try {
    for (let given: GameView | undefined; !isFinal(given); ) {
      signal.throwIfAborted();
      if (newest && newest !== given) {
        given = newest;
        yield given;
      } else await consumer.wait(Infinity, signal);
    }
  } finally {
    forget();
    tasks.abort();
  }
}
