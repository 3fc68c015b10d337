import { createHash } from 'node:crypto';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import * as v from 'valibot';
import { Bearer } from '../../core/contract/headers.ts';
import { parseHeaders } from '../../core/contract/parse.ts';
import { Rejection } from '../../core/contract/problems.ts';
import {
  type FunctionName,
  type Route,
  type RouteName,
  type Routes,
  routeKeys,
  routes,
} from '../../core/contract/routes.ts';
import { type Answer, problemAnswer } from './answer.ts';
import { locateUnder, prefixOf } from './prefix.ts';
import { asRejection } from './rejection.ts';
import type { Reporter } from './report.ts';
import { type Request, readRequest } from './request.ts';

/** It never throws. */
export type HttpFunction = (event: APIGatewayProxyEventV2) => Promise<Answer>;

export interface Serving {
  readonly report: Reporter;
  /** The SHA-256, in hex, of the secret that guarded routes need. Without it they are open. */
  readonly createKeyHash?: string;
  /** The path at which the deployment's domain has the API. */
  readonly basePath?: string;
}

export type Handler<Name extends RouteName, Context> = (
  context: Context,
  request: Request<Name>,
  event: APIGatewayProxyEventV2,
) => Answer | Promise<Answer>;

/** A handler for each route that the route table gives to a function. */
export type Handlers<Of extends FunctionName, Context> = {
  readonly [Name in RouteName as Routes[Name]['servedBy'] extends Of ? Name : never]: Handler<Name, Context>;
};

const NAMES = new Map(
  (Object.keys(routes) as RouteName[]).flatMap((name) => routeKeys(routes[name]).map((key) => [key, name])),
);

/** Enforces a route's limits, schemas and guard, and then calls its handler with a new context. */
export function serve<Context>(
  serving: Serving,
  handlers: { readonly [Name in RouteName]?: Handler<Name, Context> },
  openContext: () => Context,
): HttpFunction {
  async function handle<Name extends RouteName>(
    name: Name | undefined,
    event: APIGatewayProxyEventV2,
  ): Promise<Answer> {
    const handler = name && handlers[name];
    if (!name || !handler) throw new Error(`This function has no handler for ${event.routeKey}.`);
    const route: Route = routes[name];
    const request = readRequest(name, event);
    if (route.guarded) requireCreateKey(serving, event);
    const answer = await handler(openContext(), request, event);
    return route.creates ? locateUnder(prefixOf(event, serving.basePath), answer) : answer;
  }

  async function answerTo(event: APIGatewayProxyEventV2): Promise<Answer> {
    const { routeKey: route, requestContext, pathParameters } = event;
    const report = (status: number, code?: string, error?: unknown): void =>
      serving.report({ route, requestId: requestContext.requestId, gameId: pathParameters?.id, status, code, error });
    try {
      // The gateway has already matched the path, so routing is one look-up.
      const answer = await handle(NAMES.get(route), event);
      report(answer.statusCode);
      return answer;
    } catch (error) {
      const { problem, cause } = asRejection(error);
      report(problem.status, problem.code, cause);
      return problemAnswer(problem);
    }
  }

  return (event) => (event.routeKey.startsWith('HEAD') ? answerTo(event).then(withoutBody) : answerTo(event));
}

const Credential = v.object({ authorization: Bearer });

/** True of any secret, and of none, where there is no create key. */
export const isCreateKey = ({ createKeyHash: hash }: Pick<Serving, 'createKeyHash'>, secret: string): boolean =>
  !hash || (secret !== '' && createHash('sha256').update(secret).digest('hex') === hash.toLowerCase());

function requireCreateKey(serving: Serving, { headers }: APIGatewayProxyEventV2): void {
  if (isCreateKey(serving, parseHeaders(Credential, headers).authorization)) return;
  throw new Rejection('unauthorized', 'This deployment needs its create key, as "Authorization: Bearer SECRET".');
}

const withoutBody = ({ statusCode, headers }: Answer): Answer => ({ statusCode, headers });
