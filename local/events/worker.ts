// Works a queue off: games side by side, and each game's messages in turn.
import { setTimeout as pause } from 'node:timers/promises';
import type { Item, Table } from '../../lambdas/store/table.ts';
import { Lanes } from '../lanes.ts';
import { messagesIn } from './queue.ts';

export interface Work {
  readonly table: Table;
  readonly queue: string;
  readonly now: () => number;
  readonly closing: AbortSignal;
  /** Resolves to the item that takes the message's place, if any. If it rejects, the message stays. */
  readonly handle: (message: Item) => Promise<Item | undefined>;
  readonly onError: (error: unknown) => void;
}

export interface Worker {
  /** Takes the messages that have just been queued, ahead of any backlog. */
  wake(): void;
  /** Call it once `closing` is aborted. It waits for the messages under way. */
  close(): Promise<unknown>;
}

/** How often the queue is checked. A timer for each message would not follow `now`, which may be a test's clock. */
const TICK_MS = 200;
const PAUSE_AFTER_ERROR_MS = 2000;

/** How many games are served at once. A backlog gets only some of the lanes, so that fresh messages find one. */
const MAX_LANES = 100;
export const BACKLOG_LANES = 20;
const FRESH_MS = 1000;

export function startWorker({ table, queue, now, closing, handle, onError }: Work): Worker {
  const lanes = new Lanes();
  const taken = new Set<string>();
  let sweeping: Promise<unknown> | undefined;
  let wokenAt = 0;

  const hasRoom = ({ id }: Item, most: number): boolean => lanes.size < most || lanes.has(String(id));
  const rest = (): Promise<unknown> => pause(PAUSE_AFTER_ERROR_MS, undefined, { signal: closing }).catch(() => {});

  async function recover(error: unknown): Promise<void> {
    if (closing.aborted) return;
    onError(error);
    await rest();
  }

  /** Only this write is tried again on a full disk, so that a message is not delivered over and over. */
  async function replace(message: Item, next: Item | undefined): Promise<void> {
    do {
      try {
        if (next) await table.put(next);
        return await table.delete(message);
      } catch (error) {
        await recover(error);
      }
    } while (!closing.aborted);
  }

  function take(message: Item): void {
    if (taken.has(message.sk) || closing.aborted) return;
    taken.add(message.sk);
    lanes.run(String(message.id), async () => {
      try {
        // The message may have been delivered and deleted since it was read.
        if (!closing.aborted && (await table.get(message))) await replace(message, await handle(message));
      } catch (error) {
        await recover(error);
      }
      taken.delete(message.sk);
    });
  }

  async function takeBacklog(): Promise<void> {
    for await (const message of messagesIn(table, queue, 0, now())) {
      while (!hasRoom(message, BACKLOG_LANES)) await lanes.anyDone();
      if (closing.aborted) return;
      take(message);
    }
  }

  async function takeFresh(): Promise<void> {
    const from = Math.max(wokenAt, now() - FRESH_MS);
    wokenAt = now();
    for await (const message of messagesIn(table, queue, from, wokenAt)) if (hasRoom(message, MAX_LANES)) take(message);
  }

  function sweep(): void {
    sweeping ??= takeBacklog()
      .catch(recover)
      .finally(() => {
        sweeping = undefined;
      });
  }

  // One interval, so that a test which fakes its timers later doesn't capture the next tick.
  const ticking = setInterval(sweep, TICK_MS);
  sweep();
  return {
    wake: () => void takeFresh().catch(recover),
    close() {
      clearInterval(ticking);
      return Promise.all([sweeping, lanes.allDone()]);
    },
  };
}
