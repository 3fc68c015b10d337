import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import type * as v from 'valibot';
import { MAX_BODY_BYTES } from '../contract/limits.ts';
import { type Fields, parseFields, parseJson, parseParameters } from '../contract/parse.ts';
import { ProblemError } from '../contract/problems.ts';
import type { Route } from '../contract/routes.ts';

/** By lower-case name. */
export type Headers = ReadonlyMap<string, string | undefined>;

export interface Schemas<Params extends Fields = Fields, Query extends Fields = Fields, Body extends Fields = Fields> {
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
}

interface Parsed<Params, Query, Body> {
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
  readonly headers: Headers;
}

/** A request whose size and form have been checked against its route. */
export type Request<Of extends Schemas> = Parsed<
  v.InferOutput<Of['params']>,
  v.InferOutput<Of['query']>,
  v.InferOutput<Of['body']>
>;

export function readRequest<Params extends Fields, Query extends Fields, Body extends Fields>(
  route: Omit<Route, keyof Schemas> & Schemas<Params, Query, Body>,
  event: APIGatewayProxyEventV2,
): Request<Schemas<Params, Query, Body>> {
  const json = readJson(event, route.limit);
  return {
    params: parseParameters(route.params, event.pathParameters ?? {}, 'path parameter'),
    query: parseParameters(route.query, route.anyQuery ? {} : (event.queryStringParameters ?? {}), 'query parameter'),
    body: parseFields(route.body, json),
    // API Gateway sends names in lower case, and SAM in title case.
    headers: new Map(Object.entries(event.headers).map(([name, value]) => [name.toLowerCase(), value])),
  };
}

/** The body of a request or of a WebSocket message. */
export function readJson(
  { body, isBase64Encoded }: Pick<APIGatewayProxyEventV2, 'body' | 'isBase64Encoded'>,
  limit?: Route['limit'],
): unknown {
  const bytes = Buffer.from(body ?? '', isBase64Encoded ? 'base64' : 'utf8');
  const maxBytes = limit?.bytes ?? MAX_BODY_BYTES;
  if (bytes.length > maxBytes) {
    throw new ProblemError('too_large', `The body has ${bytes.length} bytes. Send at most ${maxBytes}.`);
  }
  const json = parseJson(new TextDecoder().decode(bytes).trim() || '{}');
  if (limit && json instanceof Object && 'moves' in json) {
    const count = Array.isArray(json.moves) ? json.moves.length : 0;
    if (count > limit.moves)
      throw new ProblemError('too_large', `"moves" has ${count} entries. Send at most ${limit.moves}.`);
  }
  return json;
}
