// The events stack, locally. A head's event and deadline are queued in the transaction that commits it.
import { setMaxListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { withoutErased } from '../../lambdas/events/erased.ts';
import { attend } from '../../lambdas/events/timer.ts';
import type { Wiring } from '../../lambdas/kernel/context.ts';
import { eventOf } from '../../lambdas/kernel/view.ts';
import type { Head } from '../../lambdas/store/head.ts';
import { type Item, type Table, UnavailableError } from '../../lambdas/store/table.ts';
import { asDeadLetter, DEAD_LETTER_DAYS, deadLettersOf } from './dead-letters.ts';
import { DEADLINES, reminder } from './deadlines.ts';
import { isQueued, queued } from './queue.ts';
import { NotTaken, SUBSCRIBER_NAMES, type Subscriber } from './subscribers.ts';
import { startWorker } from './worker.ts';

/** As EventBridge does, a failing delivery is tried for a day. */
const GIVE_UP_MS = 24 * 60 * 60 * 1000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 5 * 60 * 1000;

/** What to store with a head. Each subscriber has a queue of its own, so that one's failures repeat nothing for another. */
export function messagesFor(subscribers: readonly Subscriber[], head: Head): Item[] {
  const { id, version, deadline } = head.game;
  const event = subscribers[0] ? JSON.stringify(eventOf(head)) : null;
  const since = Date.now();
  const events = subscribers.map(({ name }) => queued(name, since, id, version, { id, version, event, since }));
  return deadline === null ? events : [...events, reminder(id, deadline)];
}

/** Whether any event is queued or is a dead letter, also for a subscriber that this server doesn't have. */
export async function hasEventsIn(table: Table): Promise<boolean> {
  const queues = SUBSCRIBER_NAMES.flatMap((name) => [name, deadLettersOf(name)]);
  return (await Promise.all(queues.map((queue) => isQueued(table, queue)))).includes(true);
}

export interface Events {
  /** Call it after a commit. */
  wake(): void;
  close(): Promise<unknown>;
}

export function startEvents(table: Table, subscribers: readonly Subscriber[], games: Wiring): Events {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const complain = (route: string, error: unknown, gameId?: string): void =>
    games.report({ route, requestId: '', gameId, status: 500, error });

  async function deliver(subscriber: Subscriber, message: Item): Promise<Item | undefined> {
    const id = String(message.id);
    const age = Date.now() - Number(message.since);
    const stored = String(message.event);
    // An event that is late may have been overtaken by its game's erasure.
    const isLate = age >= FIRST_RETRY_MS || message.wasDead;
    const event = isLate ? JSON.stringify(await withoutErased(games.openStore(), JSON.parse(stored))) : stored;
    try {
      await subscriber.send(event, closing.signal);
      return undefined;
    } catch (error) {
      closing.signal.throwIfAborted();
      const asked = error instanceof NotTaken ? error.waitMs : 0;
      if (age + asked >= GIVE_UP_MS) {
        const advice = `An event is kept as a dead letter for ${DEAD_LETTER_DAYS} days. Start with --redeliver to send it again.`;
        complain('DEAD_LETTER', new Error(advice, { cause: error }), id);
        return asDeadLetter(subscriber, message, games.now());
      }
      complain('EVENT', error, id);
      const wait = Math.max(Math.min(Math.max(age, FIRST_RETRY_MS), LONGEST_RETRY_MS), asked);
      return queued(subscriber.name, Date.now() + wait, id, Number(message.version), message);
    }
  }

  async function fire(message: Item): Promise<Item | undefined> {
    const id = String(message.id);
    const deadline = Number(message.deadline);
    // A game that can't be read must not keep the others' deadlines from firing.
    const stands = await attend(games, { id, deadline }).catch((error: unknown) => {
      complain('DEADLINE', error, id);
      return error instanceof UnavailableError;
    });
    return stands ? queued(DEADLINES, games.now() + FIRST_RETRY_MS, id, 0, message) : undefined;
  }

  const shared = { table, closing: closing.signal, onError: (error: unknown) => complain('EVENT', error) };
  const senders = subscribers.map((subscriber) =>
    startWorker({
      ...shared,
      queue: subscriber.name,
      now: Date.now,
      handle: (message) => deliver(subscriber, message),
    }),
  );
  const timer = startWorker({ ...shared, queue: DEADLINES, now: games.now, handle: fire });
  return {
    async wake() {
      // Put off, so that the player gets the answer to their move first.
      await nextTurn();
      for (const sender of senders) sender.wake();
    },
    close() {
      closing.abort();
      return Promise.all([timer, ...senders].map((worker) => worker.close()));
    },
  };
}
