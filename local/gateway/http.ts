import { createServer, IncomingMessage, type OutgoingHttpHeaders, type Server, type ServerResponse } from 'node:http';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { CORS } from '../../core/contract/headers.ts';
import type { FunctionName } from '../../core/contract/routes.ts';
import { type Answer, json, problemAnswer } from '../../lambdas/http/answer.ts';
import { bodyLimit, tooLarge } from '../../lambdas/http/request.ts';
import { busy, type HasHungUp } from '../busy.ts';
import { takeTurn } from '../turns.ts';
import { newRoom, type Room, readBody } from './body.ts';
import { findRoute, payloadOf } from './payload.ts';

export type LocalFunction = (event: APIGatewayProxyEventV2, hasHungUp: HasHungUp) => Promise<Answer>;

/** A route whose function is missing is 404, as it is when its stack isn't deployed. */
export type Functions = Partial<Record<FunctionName, LocalFunction>>;

const MAX_PAYLOAD_BYTES = 10 * 1024 * 1024;

/** How much of a refused body is thrown away before the gateway stops reading. */
const MAX_DISCARDED_BYTES = 2 * MAX_PAYLOAD_BYTES;

/** How long a request's headers and body may take to arrive. */
const ARRIVAL_MS = 15_000;

/** Longer than proxies keep an idle connection, or one could send a request just as the server closes it. */
const KEEP_ALIVE_MS = 130_000;

const CORS_HEADERS = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers': CORS.exposeHeaders.join(','),
};

const PREFLIGHT: Answer = {
  statusCode: 204,
  headers: {
    'access-control-allow-methods': CORS.allowMethods.join(','),
    'access-control-allow-headers': CORS.allowHeaders.join(','),
    'access-control-max-age': CORS.maxAgeSeconds,
  },
};

/**
 * Java's HTTP client and `curl --http2` offer an upgrade to HTTP/2 with every request. Node would hand those to the
 * WebSocket listener, and on Node 20 this property is the only way to decline.
 */
class Incoming extends IncomingMessage {
  get upgrade(): boolean {
    return this.headers.upgrade?.toLowerCase() === 'websocket';
  }
  set upgrade(_: boolean) {}
}

/** Does locally what API Gateway does: routing, CORS, the payload limit, and turning requests into events. */
export function createGateway(functions: Functions, arrivalMs = ARRIVAL_MS): Server {
  // Node answers a late request with 408, and closes its connection.
  const limits = { requestTimeout: arrivalMs, connectionsCheckingInterval: Math.ceil(arrivalMs / 10) };
  const room = newRoom((): boolean => server.listening);
  const server = createServer(
    { IncomingMessage: Incoming, keepAliveTimeout: KEEP_ALIVE_MS, ...limits },
    (request, response) => {
      // Functions don't throw, so the caller has hung up.
      serve(functions, room, request, response).catch(() => response.destroy());
    },
  );
  // Left to itself, Node asks for every body, even one that will be refused.
  return server.on('checkContinue', (request, response) => server.emit('request', request, response));
}

async function serve(
  functions: Functions,
  room: Room,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { method = '', url: target = '', headers } = request;
  const unread = (answer: Answer): void => answerUnread(request, response, answer);
  const declared = Number(headers['content-length'] ?? 0);
  if (method === 'OPTIONS') return unread(PREFLIGHT);
  if (declared > MAX_PAYLOAD_BYTES) return unread(json(413, { message: 'Request Entity Too Large' }));
  const match = findRoute(method, target, ({ servedBy }) => functions[servedBy] !== undefined);
  const handler = match && functions[match.route.servedBy];
  if (!match || !handler) return unread(json(404, { message: 'Not Found' }));

  const limit = bodyLimit(match.route);
  if (headers.expect && request.httpVersion === '1.1' && declared <= limit) response.writeContinue();
  const body = declared <= limit ? await readBody(request, response, limit, room) : 'too large';
  if (body === 'too large') return unread(problemAnswer(tooLarge(match.route).problem));
  if (body === 'no room') return unread(problemAnswer(busy().problem));
  const answer = await handler(payloadOf(match, headers, body), () => response.destroyed);
  response.end(writeHead(response, answer));
}

/**
 * Answers at once, but ends the connection only after the body. Closing a socket with unread input resets it, and a
 * sender that reads only when it has written everything would never see the answer.
 */
function answerUnread(request: IncomingMessage, response: ServerResponse, answer: Answer): void {
  const { 'content-length': declared = 0, 'transfer-encoding': encoding } = request.headers;
  if (request.complete || (!encoding && Number(declared) === 0)) return void response.end(writeHead(response, answer));

  response.setHeader('connection', 'close');
  const body = writeHead(response, answer);
  response.flushHeaders();
  response.write(body);
  let discarded = 0;
  request.on('end', () => response.end());
  request.on('data', (chunk: Buffer) => {
    discarded += chunk.length;
    request.pause();
    if (discarded <= MAX_DISCARDED_BYTES) takeTurn().then(() => request.resume());
  });
  request.resume();
}

/** Returns the body that must follow. */
function writeHead(response: ServerResponse, answer: Answer): string | Buffer {
  const { statusCode, headers: own, body: text = '', isBase64Encoded } = answer;
  const body = isBase64Encoded ? Buffer.from(text, 'base64') : text;
  const headers: OutgoingHttpHeaders = { ...CORS_HEADERS };
  for (const name in own) headers[name] = String(own[name]);
  // An answer to HEAD has no body to measure.
  if (answer.body !== undefined) headers['content-length'] = Buffer.byteLength(body);
  response.writeHead(statusCode, headers);
  return body;
}
