import { Logger } from '@aws-lambda-powertools/logger';
import { DEFAULT_KEEP_SECONDS } from '../../lambdas/contract/limits.ts';
import { gamesFunction } from '../../lambdas/games/function.ts';
import { logTo } from '../../lambdas/http/report.ts';
import { readAssets } from '../../lambdas/open/assets.ts';
import { openFunction } from '../../lambdas/open/function.ts';
import { createStore } from '../../lambdas/store/store.ts';
import { bundleFolder } from '../built.ts';
import { startEngine } from './engine.ts';
import { createGateway } from './gateway.ts';
import { listen, type Running } from './listen.ts';
import { isLoopback, openLocalTable } from './local-table.ts';

export interface ServerOptions {
  readonly host?: string;
  readonly port?: number;
  /** Where the embedded engine keeps games; in memory if left out. */
  readonly data?: string;
  /** Another engine, to use instead of the embedded one. */
  readonly endpoint?: string;
  readonly now?: () => number;
}

/** The functions that Lambda runs, behind a local port. */
export async function startServer(options: ServerOptions = {}): Promise<Running> {
  const { host = '127.0.0.1', port = 0, data, endpoint, now = Date.now } = options;
  const started: Pick<Running, 'close'>[] = [];
  const close = async (): Promise<void> => {
    for (const part of started.splice(0).reverse()) await part.close();
  };

  try {
    const engine = endpoint ? { url: endpoint, close: async () => {} } : await startEngine({ data });
    started.push(engine);
    const connection = await openLocalTable(engine.url, { create: isLoopback(engine.url) });
    started.push({ close: async () => connection.client.destroy() });

    const report = logTo(new Logger({ serviceName: 'tictactoe', logLevel: 'ERROR' }));
    const gateway = createGateway({
      open: openFunction({ assets: readAssets(bundleFolder('open')), report }),
      games: gamesFunction({ openStore: createStore(connection), report, now, keepSeconds: DEFAULT_KEEP_SECONDS }),
    });
    const running = await listen(gateway, host, port);
    started.push(running);
    return { url: running.url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
