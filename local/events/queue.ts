// A queue of delayed messages as items of a table, so that it lasts as long as the games do.
import type { Item, Table } from '../../lambdas/store/table.ts';

/** Sort keys count down from this, because a table gives the highest key first, and the oldest message must come first. */
const END_OF_TIME = 10 ** 15 - 1;

const BATCH = 50;

const countDown = (number: number): string => String(END_OF_TIME - number).padStart(15, '0');

/** The item that holds a message until `due`. `name` tells apart messages of one instant, the lowest `rank` first. */
export const queued = (
  queue: string,
  due: number,
  name: string,
  rank: number,
  fields: Omit<Item, 'pk' | 'sk'>,
): Item => ({
  ...fields,
  pk: `queue#${queue}`,
  sk: `${countDown(due)}#${name}#${String(Number.MAX_SAFE_INTEGER - rank).padStart(16, '0')}`,
});

export const isQueued = async (table: Table, queue: string): Promise<boolean> =>
  (await table.getRange(`queue#${queue}`, '0', '~', { limit: 1 })).length > 0;

/** The messages that are due from the instant `from` to the instant `to`, the oldest first. */
export async function* messagesIn(table: Table, queue: string, from = 0, to = END_OF_TIME): AsyncGenerator<Item> {
  for (let oldest: string | undefined = `${countDown(from)}~`; oldest; ) {
    const messages: Item[] = await table.getRange(`queue#${queue}`, countDown(to), oldest, { limit: BATCH + 1 });
    yield* messages.slice(0, BATCH);
    oldest = messages[BATCH]?.sk;
  }
}
