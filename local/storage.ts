// Where the local server keeps its games, and the messages that follow from them.
import { keepSecondsOf } from '../core/contract/keep-days.ts';
import { onDynamo } from '../lambdas/store/dynamodb.ts';
import { decodeHead } from '../lambdas/store/formats/codec.ts';
import { HEAD_SORT_KEY } from '../lambdas/store/head.ts';
import type { Outages } from '../lambdas/store/outages.ts';
import type { Item, OpenTable, Table } from '../lambdas/store/table.ts';
import { isLoopback, openLocalTable } from './dynamodb/connect.ts';
import { scan } from './dynamodb/scan.ts';
import { remindOf, timedHeadsIn } from './events/deadlines.ts';
import { hasEventsIn, messagesFor } from './events/delivery.ts';
import type { Subscriber } from './events/subscribers.ts';
import { ERASED } from './notes.ts';
import { type ServerOptions, StartError } from './options.ts';
import { watchForOutages } from './outages.ts';
import { openDataFolder, reasonOf } from './sqlite/data-folder.ts';
import type { Sqlite } from './sqlite/database.ts';
import { dropUnchosenExpiry } from './sqlite/expiry.ts';
import { type Companions, type Expiry, inMemory, onSqlite } from './sqlite/table.ts';

export interface Storage {
  readonly open: OpenTable;
  /** Holds the messages. */
  readonly queues: Table;
  /** Stands in for the table's own, if this server is the one to know them. */
  readonly outages?: Outages;
  /** Call it with each head that has been committed. */
  onHead?(item: Item): void;
  beforeErasure?(): Promise<unknown>;
  /** Call it when the server stops taking moves. */
  onStopping?(): Promise<unknown>;
  close(): unknown;
}

export async function openStorage(
  options: ServerOptions,
  expiry: Expiry,
  subscribers: readonly Subscriber[],
): Promise<Storage> {
  const { data, endpoint } = options;
  if (endpoint && data) throw new StartError('Give data or endpoint, not both: that engine would keep the games.');
  const hasMessages = ({ sk, deadline }: Item): boolean => sk === HEAD_SORT_KEY && Boolean(subscribers[0] ?? deadline);
  const companionsOf = (item: Item): Item[] => (hasMessages(item) ? messagesFor(subscribers, decodeHead(item)) : []);
  if (endpoint) return atEndpoint(endpoint, expiry, companionsOf);
  if (data) return inFolder(data, options, expiry, companionsOf);
  const table = onSqlite(inMemory(), expiry, companionsOf);
  return { open: () => table, queues: table, close: table.close };
}

async function inFolder(
  data: string,
  options: ServerOptions,
  expiry: Expiry,
  companionsOf: Companions,
): Promise<Storage> {
  const isChosen = keepSecondsOf(options.keepDays) !== undefined;
  const database = await openDataFolder(data, (opened) => dropUnchosenExpiry(opened, isChosen, expiry.now()));
  const plain = onSqlite(database, expiry, companionsOf);
  const timed = timedHeadsIn(database);
  // Those of a table's backup, and of older releases, have no reminder yet.
  await remindOf(plain, timed).catch(expiry.onError);
  // Tests use `now` to make time pass.
  const watch = options.now ? undefined : await watchForOutages(plain, timed, expiry.onError);
  const table = watch?.table ?? plain;
  return {
    open: () => table,
    queues: table,
    outages: watch?.outages,
    beforeErasure: () => table.put({ ...ERASED }),
    onStopping: watch?.close,
    async close() {
      await watch?.close();
      await rewriteIfErased(database, plain).finally(plain.close);
    },
  };
}

/** Another engine shares no transaction with this process, so the messages are in memory, and come after the commit. */
async function atEndpoint(endpoint: string, expiry: Expiry, companionsOf: Companions): Promise<Storage> {
  const dynamo = await openLocalTable(endpoint, { create: isLoopback(endpoint) });
  const queues = onSqlite(inMemory(), expiry);
  let isClosed = false;
  async function findDeadlines(): Promise<void> {
    for await (const timed of scan(dynamo, 'attribute_exists(deadline)')) {
      if (isClosed) return;
      await remindOf(queues, timed);
    }
  }
  const finding = findDeadlines().catch(expiry.onError);
  return {
    open: onDynamo(dynamo),
    queues,
    onHead(item) {
      for (const message of companionsOf(item)) queues.put(message).catch(expiry.onError);
    },
    async close() {
      isClosed = true;
      await finding;
      await dynamo.close().finally(queues.close);
    },
  };
}

/** SQLite leaves old bytes in its pages, even with `secure_delete`, until the whole file is written anew. */
async function rewriteIfErased(database: Sqlite, table: Table): Promise<void> {
  if (!(await table.get(ERASED))) return;
  try {
    database.exec('VACUUM data');
    // An event that is still kept may name the user, so the next stop must do it again.
    if (!(await hasEventsIn(table))) await table.delete(ERASED);
  } catch (error) {
    throw new StartError(
      `The games are safe, but ${database.name} could not be written anew (${reasonOf(error)}), so it may still hold ` +
        "an erased user's bytes. Make room for two copies of it, then start the server and stop it again.",
    );
  }
}
