import { keepSecondsOf } from '../core/contract/keep-days.ts';
import { REQUEST_TIME_LIMIT_MS } from '../lambdas/store/dynamodb.ts';
import { createStore, type Store, type StoreOptions } from '../lambdas/store/store.ts';
import type { Item, Table } from '../lambdas/store/table.ts';
import { expireUnwanted, requeueDeadLetters } from './events/dead-letters.ts';
import { type Events, startEvents } from './events/delivery.ts';
import { subscribersOf } from './events/subscribers.ts';
import { startFunctions } from './functions.ts';
import { createGateway } from './gateway/http.ts';
import { listen } from './listen.ts';
import { report } from './log.ts';
import { checkOptions, type Running, type ServerOptions } from './options.ts';
import { NO_OUTAGES } from './outages.ts';
import { startPush } from './push.ts';
import { openStorage } from './storage.ts';
import { withStream } from './stream.ts';
import { inTurns } from './turns.ts';

/** With the options that only this project's tests use. */
export interface ServerWiring extends ServerOptions, Pick<StoreOptions, 'layoutFor'> {
  /** False leaves out the WebSocket, like a deployment without the push stack. */
  readonly push?: boolean;
}

const FOR_TESTS = ['layoutFor', 'push'] satisfies (keyof ServerWiring)[];

/** Long enough for any request that has arrived. */
const GRACE_MS = REQUEST_TIME_LIMIT_MS + 200;

interface Part {
  close(): unknown;
}

const onError = (error: unknown): void => report({ route: 'UPKEEP', requestId: '', status: 500, error });

/** The functions that Lambda runs, behind a local port. */
export async function startServer(options: ServerWiring = {}): Promise<Running> {
  checkOptions(options, { unchecked: FOR_TESTS });
  const { host = '127.0.0.1', port = 0, now = Date.now, createKeyHash, operator, layoutFor } = options;
  const started: Part[] = [];
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closed ??= closeInTurn(started.toReversed());
    return closed;
  };

  try {
    const subscribers = subscribersOf(options);
    const storage = await openStorage(options, { now, onError }, subscribers);
    started.push(storage);

    if (options.redeliver) await requeueDeadLetters(storage.queues, subscribers);
    await expireUnwanted(storage.queues, subscribers, now()).catch(onError);

    const push = options.push === false ? undefined : startPush(report, onError);
    if (push) started.push(push);
    const onHead = (item: Item): void => {
      push?.onHead(item);
      storage.onHead?.(item);
      events?.wake();
    };
    const outages = options.now ? NO_OUTAGES : storage.outages;
    const openTable = (): Table => withStream(storage.open(), onHead);
    const open = createStore(openTable, { layoutFor });
    const openStore = (table?: Table): Store => (outages ? { ...open(table), outages } : open(table));
    const wiring = { openStore, now, report, createKeyHash, operator, keepSeconds: keepSecondsOf(options.keepDays) };
    let events: Events | undefined;
    const functions = startFunctions(wiring, () => openStore(inTurns(openTable())), storage);
    started.push(functions);
    const gateway = createGateway({ ...functions, live: push?.live });
    push?.attach(gateway, wiring);

    const running = await listen(gateway, host, port, GRACE_MS);
    started.push({ close: () => Promise.all([push?.closeSockets(), running.close(), storage.onStopping?.()]) });
    // Last to start, because a subscriber may call the API, and so the first to close.
    events = startEvents(storage.queues, subscribers, wiring);
    started.push(events);
    return { url: running.url, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function closeInTurn([first, ...rest]: readonly Part[]): Promise<void> {
  try {
    await first?.close();
  } finally {
    if (rest.length > 0) await closeInTurn(rest);
  }
}
