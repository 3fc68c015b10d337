// The functions that Lambda runs, adapted to sharing one process.

import { bundleFolder } from '../lambdas/bundles.ts';
import { gamesFunction, HANDLERS } from '../lambdas/entry/games-function.ts';
import type { Serving } from '../lambdas/http/serve.ts';
import type { Wiring } from '../lambdas/kernel/context.ts';
import { poolOf } from '../lambdas/matching/find-opponent.ts';
import { picturesFunction } from '../lambdas/pictures/function.ts';
import { readAssets } from '../lambdas/stateless/assets.ts';
import { statelessFunction } from '../lambdas/stateless/function.ts';
import type { Functions, LocalFunction } from './gateway/http.ts';
import { Lanes } from './lanes.ts';
import type { Storage } from './storage.ts';
import { startThreads } from './threads/threads.ts';

/** `close` waits for the requests under way, since one whose caller has hung up still uses the table. */
export function startFunctions(wiring: Wiring & Serving, storage: Storage): Functions & { close(): Promise<unknown> } {
  const threads = startThreads();
  const assets = readAssets(bundleFolder('stateless'));
  const pools = new Lanes();
  const handlers: typeof HANDLERS = {
    ...HANDLERS,
    // Searches in one pool take turns. That only saves retries: they are safe without it.
    createGame(context, request, event) {
      if (request.body.opponent !== 'anyone') return HANDLERS.createGame(context, request, event);
      const arrived = performance.now();
      return pools.run(poolOf(request), async () => {
        context.store.addTime(performance.now() - arrived);
        return HANDLERS.createGame(context, request, event);
      });
    },
    async eraseUser(...call) {
      await storage.beforeErasure?.();
      return HANDLERS.eraseUser(...call);
    },
  };

  const underWay = new Set<Promise<unknown>>();
  const tracked =
    (handle: LocalFunction): LocalFunction =>
    (event, hasHungUp) => {
      const answer = handle(event, hasHungUp).finally(() => underWay.delete(answer));
      underWay.add(answer);
      return answer;
    };
  return {
    games: tracked((event, hasHungUp) => gamesFunction({ ...wiring, bot: threads.botFor(hasHungUp) }, handlers)(event)),
    stateless: tracked((event, hasHungUp) =>
      statelessFunction({ ...wiring, assets, consult: threads.consultFor(hasHungUp) })(event),
    ),
    pictures: tracked(picturesFunction({ ...wiring, draw: threads.draw })),
    close: () => Promise.all(underWay).finally(threads.close),
  };
}
