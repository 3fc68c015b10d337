// An event that a subscriber did not take is kept, as on AWS, until it is sent again or expires.
import { type Item, type Table, ttlOf } from '../../lambdas/store/table.ts';
import { StartError } from '../options.ts';
import { messagesIn, queued } from './queue.ts';
import { SUBSCRIBER_NAMES, type Subscriber } from './subscribers.ts';

export const DEAD_LETTER_DAYS = 14;

export const deadLettersOf = (name: Subscriber['name']): string => `${name}#dead`;

const ttlFrom = (now: number): number | null => ttlOf(now + DEAD_LETTER_DAYS * 24 * 60 * 60 * 1000);

export function asDeadLetter({ name }: Subscriber, message: Item, now: number): Item {
  return queued(deadLettersOf(name), Number(message.since), String(message.id), Number(message.version), {
    ...message,
    ttl: ttlFrom(now),
  });
}

export async function requeueDeadLetters(table: Table, subscribers: readonly Subscriber[]): Promise<void> {
  if (subscribers.length === 0) throw new StartError('Redelivering needs the webhook to which the dead letters go.');
  const since = Date.now();
  for (const { name } of subscribers) {
    for await (const letter of messagesIn(table, deadLettersOf(name))) {
      await table.put(
        queued(name, since, String(letter.id), Number(letter.version), { ...letter, since, wasDead: 1, ttl: null }),
      );
      await table.delete(letter);
    }
  }
}

/** Events for a subscriber that is no longer set wait for it as long as dead letters do. */
export async function expireUnwanted(table: Table, subscribers: readonly Subscriber[], now: number): Promise<void> {
  for (const queue of SUBSCRIBER_NAMES.filter((each) => !subscribers.some(({ name }) => name === each))) {
    const unwanted: Item[] = [];
    for await (const message of messagesIn(table, queue)) if (!message.ttl) unwanted.push(message);
    await Promise.all(unwanted.map((message) => table.put({ ...message, ttl: ttlFrom(now) })));
  }
}
