import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { unescape as percentDecode } from 'node:querystring';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { type Route, routeKey, routes } from '../../lambdas/contract/routes.ts';

export interface HttpRequest {
  readonly method: string;
  /** The path and query. */
  readonly target: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

const TEXT_TYPE = /^(text\/|application\/(json|javascript|xml))/i;

const PATTERNS = Object.values<Route>(routes).map((route) => ({
  route,
  pattern: new RegExp(`^${route.path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}));

/** Routes a request as an HTTP API does, and builds its payload-2.0 event. `undefined` if no route matches. */
export function toEvent({
  method,
  target,
  headers,
  body,
}: HttpRequest): { route: Route; event: APIGatewayProxyEventV2 } | undefined {
  const [rawPath = '', ...query] = target.split('?');
  const match = PATTERNS.find(({ route, pattern }) => route.method === method && pattern.test(rawPath));
  if (!match) return undefined;

  const { route, pattern } = match;
  const rawQueryString = query.join('?');
  const search = new URLSearchParams(rawQueryString);
  const path = pattern.exec(rawPath)?.groups;
  const isBase64Encoded = body.length > 0 && !TEXT_TYPE.test(headers['content-type'] ?? '');
  const now = new Date();
  const event: APIGatewayProxyEventV2 = {
    version: '2.0',
    routeKey: routeKey(route),
    rawPath,
    rawQueryString,
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, String(value)])),
    queryStringParameters: rawQueryString
      ? Object.fromEntries([...search.keys()].map((name) => [name, search.getAll(name).join(',')]))
      : undefined,
    pathParameters:
      path && Object.fromEntries(Object.entries(path).map(([name, value]) => [name, percentDecode(value)])),
    body: body.length > 0 ? body.toString(isBase64Encoded ? 'base64' : 'utf8') : undefined,
    isBase64Encoded,
    requestContext: {
      accountId: 'local',
      apiId: 'local',
      domainName: headers.host ?? '',
      domainPrefix: 'local',
      http: {
        method,
        path: rawPath,
        protocol: 'HTTP/1.1',
        sourceIp: '127.0.0.1',
        userAgent: headers['user-agent'] ?? '',
      },
      requestId: randomUUID(),
      routeKey: routeKey(route),
      stage: '$default',
      time: now.toISOString(),
      timeEpoch: now.getTime(),
    },
  };
  return { route, event };
}
