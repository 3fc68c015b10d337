import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Reporter } from '../lambdas/http/report.ts';
import type { HttpFunction } from '../lambdas/http/serve.ts';
import type { Wiring } from '../lambdas/kernel/context.ts';
import { fanOut } from '../lambdas/push/audience.ts';
import { socketFunction } from '../lambdas/push/socket.ts';
import { liveFunction } from '../lambdas/stateless/function.ts';
import { decodeHead } from '../lambdas/store/formats/codec.ts';
import type { Item } from '../lambdas/store/table.ts';
import { createWatchers } from '../lambdas/store/watchers.ts';
import { createSockets, SOCKET_PATH } from './gateway/sockets.ts';
import { type Expiry, inMemory, onSqlite } from './sqlite/table.ts';

export interface Push {
  readonly live: HttpFunction;
  /** Call it with each head that has been committed. */
  onHead(item: Item): void;
  attach(server: Server, games: Wiring): void;
  closeSockets(): Promise<void>;
  close(): void;
}

/** The push stack, locally. Sockets end with this process, so their table is kept in memory. */
export function startPush(report: Reporter, onError: Expiry['onError']): Push {
  // A socket lives in real time, whatever the games' clock says.
  const table = onSqlite(inMemory(), { now: Date.now, onError });
  const sockets = createSockets();
  const audience = { watchers: createWatchers(() => table), post: sockets.post, report };

  async function publish(item: Item): Promise<void> {
    if (sockets.isEmpty()) return;
    // Put off, so that the player gets the answer to their move first.
    await nextTurn();
    if (sockets.isEmpty()) return;
    const head = decodeHead(item);
    await fanOut(audience, head).catch((error: unknown) =>
      report({ route: 'PUSH', requestId: randomUUID(), gameId: head.game.id, status: 500, error }),
    );
  }

  return {
    live: liveFunction({ socketUrl: (base) => base.replace('http', 'ws') + SOCKET_PATH, report }),
    onHead: publish,
    attach: (server, games) => sockets.attach(server, socketFunction({ ...audience, ...games })),
    closeSockets: sockets.close,
    close: table.close,
  };
}
