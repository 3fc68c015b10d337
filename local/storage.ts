// Where the local server keeps its games, and the messages that follow from them.
import { onDynamo } from '../lambdas/store/dynamodb.ts';
import { decodeHead } from '../lambdas/store/formats/codec.ts';
import { HEAD_SORT_KEY } from '../lambdas/store/head.ts';
import type { Item, OpenTable, Table } from '../lambdas/store/table.ts';
import { isLoopback, openLocalTable } from './dynamodb/connect.ts';
import { hasEventsIn, messagesFor } from './events/delivery.ts';
import type { Subscriber } from './events/subscribers.ts';
import { type ServerOptions, StartError } from './options.ts';
import { openDataFolder } from './sqlite/data-folder.ts';
import type { Sqlite } from './sqlite/database.ts';
import { type Expiry, inMemory, onSqlite } from './sqlite/table.ts';

export interface Storage {
  readonly open: OpenTable;
  /** Holds the messages. */
  readonly queues: Table;
  /** Call it with each head that has been committed. */
  onHead?(item: Item): void;
  beforeErasure?(): Promise<unknown>;
  close(): unknown;
}

/** Is stored while the file may hold the bytes of an erased user. */
const ERASED: Item = { pk: 'local', sk: 'erased' };

export async function openStorage(
  { data, endpoint }: ServerOptions,
  expiry: Expiry,
  subscribers: readonly Subscriber[],
): Promise<Storage> {
  if (endpoint && data) throw new StartError('Give data or endpoint, not both: that engine would keep the games.');
  const hasMessages = ({ sk, deadline }: Item): boolean => sk === HEAD_SORT_KEY && Boolean(subscribers[0] ?? deadline);
  const companionsOf = (item: Item): Item[] => (hasMessages(item) ? messagesFor(subscribers, decodeHead(item)) : []);
  if (!endpoint) {
    const database = data ? await openDataFolder(data) : inMemory();
    const table = onSqlite(database, expiry, companionsOf);
    return {
      open: () => table,
      queues: table,
      beforeErasure: () => table.put(ERASED),
      close: () =>
        (data ? rewriteIfErased(database, table) : Promise.resolve()).catch(expiry.onError).finally(table.close),
    };
  }

  // Another engine shares no transaction with this process, so the messages are in memory, and come after the commit.
  const dynamo = await openLocalTable(endpoint, { create: isLoopback(endpoint) });
  const queues = onSqlite(inMemory(), expiry);
  return {
    open: onDynamo(dynamo),
    queues,
    onHead(item) {
      for (const message of companionsOf(item)) queues.put(message).catch(expiry.onError);
    },
    close: () => dynamo.close().finally(queues.close),
  };
}

/** SQLite leaves old bytes in its pages, even with `secure_delete`, until the whole file is written anew. */
async function rewriteIfErased(database: Sqlite, table: Table): Promise<void> {
  if (!(await table.get(ERASED))) return;
  database.exec('VACUUM data');
  // An event that is still kept may name the user, so the next stop must do it again.
  if (!(await hasEventsIn(table))) await table.delete(ERASED);
}
