// The functions that need no table.

import { type Advice, advise } from '../../core/bot/choose-move.ts';
import { questionOf } from '../../core/bot/hint.ts';
import { routes, UNKNOWN_PATH } from '../../core/contract/routes.ts';
import { judge } from '../../core/rules/judge.ts';
import { json } from '../http/answer.ts';
import { forwarded, prefixOf } from '../http/prefix.ts';
import type { Reporter } from '../http/report.ts';
import { type Handler, type Handlers, type HttpFunction, type Serving, serve } from '../http/serve.ts';
import { ASSET_FILES, type Assets, type Compressible, compressible } from './assets.ts';

export interface StatelessWiring extends Serving {
  readonly assets: Assets;
  /** Stands in for `advise`. */
  readonly consult?: (...question: Parameters<typeof advise>) => Advice | Promise<Advice>;
}

/** The gateway's own, word for word. */
const NOT_FOUND = json(404, { message: 'Not Found' });

export const judgeMoves: Handler<'judge', unknown> = (_, { body: { moves, ...options } }) =>
  json(200, judge(moves, options));

const HANDLERS: Handlers<'stateless', StatelessWiring> = {
  hint: async ({ consult = advise }, { body: { moves, ...options } }) =>
    json(200, await consult(...questionOf(moves, options))),
  judge: judgeMoves,
  getOpenApi: ({ assets, basePath }, { headers }, event) =>
    openApiUnder(prefixOf(event, basePath), assets.openApi)(headers['accept-encoding']),
  getPage: ({ assets }, { headers }) => assets.page(headers['accept-encoding']),
  getBeside({ assets }, { params: { name }, headers }) {
    if (/^(#|%23)/.test(name)) return assets.page(headers['accept-encoding']);
    if (name === ASSET_FILES.worker) return assets.worker(headers['accept-encoding']);
    return `/${name}` === routes.getPush.path ? json(200, {}) : NOT_FOUND;
  },
};

export function statelessFunction(wiring: StatelessWiring): HttpFunction {
  const known = serve(wiring, HANDLERS, () => wiring);
  return async (event) => (event.routeKey.endsWith(UNKNOWN_PATH) ? NOT_FOUND : known(event));
}

function openApiUnder(prefix: string, document: Compressible): Compressible {
  if (!prefix) return document;
  const { servers, ...rest } = JSON.parse(document(false).body ?? '');
  return compressible(json(200, { ...rest, servers: [{ ...servers[0], url: prefix }] }));
}

export interface LiveWiring {
  /** From the API's address as the caller used it, such as `https://example.com/ttt`. */
  readonly socketUrl: (base: string) => string;
  readonly report: Reporter;
}

const getLive: Handler<'getLive' | 'getPush', LiveWiring> = ({ socketUrl }, { headers }, event) => {
  const scheme = forwarded(event, 'proto') === 'https' ? 'https' : 'http';
  return json(200, { url: socketUrl(`${scheme}://${forwarded(event, 'host') || headers.host}${prefixOf(event)}`) });
};

/** Tells clients where the WebSocket is. */
export const liveFunction = (wiring: LiveWiring): HttpFunction =>
  serve(wiring, { getLive, getPush: getLive }, () => wiring);
