import { routes } from '../contract/routes.ts';
import { json } from '../http/answer.ts';
import type { Reporter } from '../http/report.ts';
import type { Headers } from '../http/request.ts';
import { type HttpFunction, on, serve } from '../http/serve.ts';

export interface LiveWiring {
  readonly socketUrl: (headers: Headers) => string;
  readonly report: Reporter;
}

/** Tells clients where the WebSocket is. */
export function liveFunction({ socketUrl, report }: LiveWiring): HttpFunction {
  return serve(report, [on(routes.getLive, ({ headers }) => json(200, { url: socketUrl(headers) }))]);
}
