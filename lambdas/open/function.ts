import { routes } from '../contract/routes.ts';
import { json } from '../http/answer.ts';
import type { Reporter } from '../http/report.ts';
import { type HttpFunction, on, serve } from '../http/serve.ts';
import type { Assets } from './assets.ts';
import { judgeMoves } from './judge-moves.ts';
import { getPage } from './page.ts';

export function openFunction({ assets, report }: { readonly assets: Assets; readonly report: Reporter }): HttpFunction {
  return serve(report, [
    on(routes.judge, judgeMoves),
    on(routes.getOpenApi, () => json(200, JSON.parse(assets.openApi))),
    on(routes.getPage, ({ headers }) => getPage(assets, headers)),
  ]);
}
