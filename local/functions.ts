// The functions that Lambda runs, adapted to sharing one process.

import { MAX_BODY_BYTES } from '../core/contract/limits.ts';
import { type Route, type RouteName, routeKeys, routes } from '../core/contract/routes.ts';
import { bundleFolder } from '../lambdas/bundles.ts';
import { gamesFunction, HANDLERS } from '../lambdas/entry/games-function.ts';
import type { Handler, Serving } from '../lambdas/http/serve.ts';
import type { Context, Wiring } from '../lambdas/kernel/context.ts';
import { leaguesIn } from '../lambdas/kernel/secrets.ts';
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
  const after =
    <Name extends RouteName>(
      first: (...call: Parameters<Handler<Name, Context>>) => unknown,
      handler: Handler<Name, Context>,
    ): Handler<Name, Context> =>
    async (...call) => {
      await first(...call);
      return handler(...call);
    };
  const settling = (context: Context, id = ''): Promise<unknown> => leagues.run(id, () => settle(context, id));
  const settlingPath = (context: Context, { params }: { params: { id: string } }) => settling(context, params.id);
  const noteErasure = (): unknown => storage.beforeErasure?.();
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
    listResults: after<'listResults'>(
      (context, { headers }) => settling(context, leaguesIn(headers)[0]),
      HANDLERS.listResults,
    ),
    listStandings: after<'listStandings'>(settlingPath, HANDLERS.listStandings),
    listHistory: after<'listHistory'>(settlingPath, HANDLERS.listHistory),
    listMembers: after<'listMembers'>(settlingPath, HANDLERS.listMembers),
    listLeagueGames: after<'listLeagueGames'>(settlingPath, HANDLERS.listLeagueGames),
    eraseUser: after<'eraseUser'>(noteErasure, HANDLERS.eraseUser),
    eraseAnyUser: after<'eraseAnyUser'>(noteErasure, HANDLERS.eraseAnyUser),
  };
}
