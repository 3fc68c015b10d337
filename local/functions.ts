// The functions that Lambda runs, adapted to sharing one process.

import { MAX_BODY_BYTES } from '../core/contract/limits.ts';
import { LEAGUE_ID } from '../core/contract/requests.ts';
import { type Route, routeKeys, routes } from '../core/contract/routes.ts';
import { bundleFolder } from '../lambdas/bundles.ts';
import { gamesFunction, HANDLERS } from '../lambdas/entry/games-function.ts';
import type { Serving } from '../lambdas/http/serve.ts';
import type { Context, Wiring } from '../lambdas/kernel/context.ts';
import { leagueIdFor } from '../lambdas/kernel/secrets.ts';
import { settle } from '../lambdas/kernel/settle.ts';
import { poolOf } from '../lambdas/matching/find-opponent.ts';
import { picturesFunction } from '../lambdas/pictures/function.ts';
import { readAssets } from '../lambdas/stateless/assets.ts';
import { statelessFunction } from '../lambdas/stateless/function.ts';
import type { Functions, LocalFunction } from './gateway/http.ts';
import { Lanes } from './lanes.ts';
import type { Storage } from './storage.ts';
import { startThreads } from './threads/threads.ts';
import { takeTurn } from './turns.ts';

/** Those that a game under way depends on. Every other request takes turns. */
const { playMove, getGame, joinGame, resign, accept, cancel, agreeDraw } = routes;
const URGENT = new Set(
  [playMove, getGame, joinGame, resign, accept, cancel, agreeDraw].flatMap<string>((route: Route) => routeKeys(route)),
);

/**
 * `openInTurns` opens the store for a request that is not urgent. `close` waits for the requests under way, since one whose
 * caller has hung up still uses the table.
 */
export function startFunctions(
  wiring: Wiring & Serving,
  openInTurns: Wiring['openStore'],
  storage: Storage,
): Functions & { close(): Promise<unknown> } {
  const threads = startThreads();
  const assets = readAssets(bundleFolder('stateless'));
  const handlers = sharingWork(storage);

  const underWay = new Set<Promise<unknown>>();
  const tracked =
    (handle: LocalFunction): LocalFunction =>
    (event, hasHungUp) => {
      const started = URGENT.has(event.routeKey)
        ? handle(event, hasHungUp)
        : takeTurn().then(() => handle(event, hasHungUp));
      const answer = started.finally(() => underWay.delete(answer));
      underWay.add(answer);
      return answer;
    };
  return {
    games: tracked((event, hasHungUp) => {
      const openStore = URGENT.has(event.routeKey) ? wiring.openStore : openInTurns;
      return gamesFunction({ ...wiring, openStore, bot: threads.botFor(hasHungUp) }, handlers)(event);
    }),
    stateless: tracked((event, hasHungUp) =>
      (event.body?.length ?? 0) > MAX_BODY_BYTES && event.routeKey === routeKeys(routes.judge)[0]
        ? threads.judge(event, hasHungUp)
        : statelessFunction({ ...wiring, assets, consult: threads.consultFor(hasHungUp) })(event),
    ),
    pictures: tracked(picturesFunction({ ...wiring, openStore: openInTurns, draw: threads.draw })),
    close: () => Promise.all(underWay).finally(threads.close),
  };
}

/** Requests that would all do the same work wait for each other. That only saves work: they are safe without it. */
function sharingWork(storage: Storage): typeof HANDLERS {
  const pools = new Lanes();
  const leagues = new Lanes();
  const settleFirst = (context: Context, id: string): Promise<unknown> => leagues.run(id, () => settle(context, id));
  return {
    ...HANDLERS,
    createGame(context, request, event) {
      if (request.body.opponent !== 'anyone') return HANDLERS.createGame(context, request, event);
      const arrived = performance.now();
      return pools.run(poolOf(request), async () => {
        context.store.addTime(performance.now() - arrived);
        return HANDLERS.createGame(context, request, event);
      });
    },
    async listResults(context, request, event) {
      await settleFirst(context, leagueIdFor(request.headers['league-key']));
      return HANDLERS.listResults(context, request, event);
    },
    async listStandings(context, request, event) {
      if (LEAGUE_ID.test(request.params.id)) await settleFirst(context, request.params.id);
      return HANDLERS.listStandings(context, request, event);
    },
    async eraseUser(...call) {
      await storage.beforeErasure?.();
      return HANDLERS.eraseUser(...call);
    },
  };
}
