import { isUtf8 } from 'node:buffer';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import type * as v from 'valibot';
import { MAX_BODY_BYTES } from '../../core/contract/limits.ts';
import { invalid, parseFields, parseHeaders, parseJson, parseParameters } from '../../core/contract/parse.ts';
import { Rejection } from '../../core/contract/problems.ts';
import { type Route, type RouteName, type Routes, routes } from '../../core/contract/routes.ts';

/** A request whose size and form have been checked against its route. */
export type Request<Name extends RouteName> = {
  readonly [Part in 'params' | 'query' | 'body' | 'headers']: v.InferOutput<Routes[Name][Part]>;
};

type Limited = Pick<Route, 'limit'>;

const UTF_8 = new TextDecoder();

/** No body of the API nests more than three deep. */
const MAX_DEPTH = 32;

/** No list of moves has half as many different names of fields. */
const MAX_NAMES = 32;

export function readRequest<Name extends RouteName>(name: Name, event: APIGatewayProxyEventV2): Request<Name> {
  const route: Route = routes[name];
  const json = readJson(event, route);
  const isRead = ([key]: [string, unknown]): boolean => !route.anyQuery || Object.hasOwn(route.query.entries, key);
  const query = Object.fromEntries(Object.entries(event.queryStringParameters ?? {}).filter(isRead));
  return {
    params: parseParameters<Routes[Name]['params']>(routes[name].params, event.pathParameters ?? {}, 'path parameter'),
    query: parseParameters<Routes[Name]['query']>(routes[name].query, query, 'query parameter'),
    body: parseFields<Routes[Name]['body']>(routes[name].body, json),
    headers: parseHeaders<Routes[Name]['headers']>(routes[name].headers, event.headers),
  };
}

export const bodyLimit = ({ limit }: Limited): number => limit?.bytes ?? MAX_BODY_BYTES;

export const tooLarge = (route: Limited): Rejection =>
  new Rejection('too_large', `The body is too long. Send at most ${bodyLimit(route)} bytes.`);

/** The body of a request or of a WebSocket message. */
export function readJson(
  { body, isBase64Encoded }: Pick<APIGatewayProxyEventV2, 'body' | 'isBase64Encoded'>,
  route: Limited = {},
): unknown {
  const bytes = Buffer.from(body ?? '', isBase64Encoded ? 'base64' : 'utf8');
  if (bytes.length > bodyLimit(route)) throw tooLarge(route);
  if (!isUtf8(bytes)) throw invalid('The body is not UTF-8. Send JSON in that encoding.');
  const text = UTF_8.decode(bytes).trim() || '{}';
  const { limit } = route;
  if (limit) {
    requireFewValues(text, limit.moves);
    requireFewNames(text);
  }
  const json = parseJson(text);
  if (
    limit &&
    json instanceof Object &&
    'moves' in json &&
    Array.isArray(json.moves) &&
    json.moves.length > limit.moves
  ) {
    throw new Rejection('too_large', `"moves" has ${json.moves.length} entries. Send at most ${limit.moves}.`);
  }
  return json;
}

/**
 * Parsing megabytes of nested brackets takes seconds and hundreds of megabytes, so their depth is checked first. A list
 * of moves has no strings, so every bracket can be counted.
 */
function requireFewValues(text: string, mostMoves: number): void {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === ']' || character === '}') depth = Math.max(depth - 1, 0);
    else if (character === ',') values++;
    else if (character === '[' || character === '{') {
      depth++;
      values++;
    }
    if (depth > MAX_DEPTH) throw invalid('The JSON is nested too deeply. A move is [row, col].');
  }
  // A move is at most five values: an object and its four fields.
  if (values > 6 * mostMoves)
    throw new Rejection('too_large', `"moves" has too many entries. Send at most ${mostMoves}.`);
}

/** Each new name costs the parser far more than one that it has met. */
function requireFewNames(text: string): void {
  const names = new Set<string>();
  for (const [name] of text.matchAll(/"[^"]*"/g)) {
    if (names.add(name).size > MAX_NAMES) throw invalid('The JSON has too many different names. A move is [row, col].');
  }
}
