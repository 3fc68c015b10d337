import { createServer, IncomingMessage, type OutgoingHttpHeaders, type Server, type ServerResponse } from 'node:http';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { CORS } from '../../core/contract/headers.ts';
import type { FunctionName } from '../../core/contract/routes.ts';
import { type Answer, json, problemAnswer } from '../../lambdas/http/answer.ts';
import { bodyLimit, tooLarge } from '../../lambdas/http/request.ts';
import { findRoute, payloadOf } from './payload.ts';

/** Whether the caller has gone, so that nobody waits for the answer. */
export type HasHungUp = () => boolean;

export type LocalFunction = (event: APIGatewayProxyEventV2, hasHungUp: HasHungUp) => Promise<Answer>;

/** A route whose function is missing is 404, as it is when its stack isn't deployed. */
export type Functions = Partial<Record<FunctionName, LocalFunction>>;

const MAX_PAYLOAD_BYTES = 10 * 1024 * 1024;

/** How much of a refused body is thrown away before the gateway stops reading. */
const MAX_DISCARDED_BYTES = 2 * MAX_PAYLOAD_BYTES;

/** How long a request's headers and body may take to arrive. */
const ARRIVAL_MS = 15_000;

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
  const server = createServer({ IncomingMessage: Incoming, ...limits }, (request, response) => {
    // Functions don't throw, so the caller has hung up.
    serve(functions, request, response).catch(() => response.destroy());
  });
  // Left to itself, Node asks for every body, even one that will be refused.
  return server.on('checkContinue', (request, response) => server.emit('request', request, response));
}

async function serve(functions: Functions, request: IncomingMessage, response: ServerResponse): Promise<void> {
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
  const body = declared <= limit && (await readBody(request, limit));
  if (!body) return unread(problemAnswer(tooLarge(match.route).problem));
  const answer = await handler(payloadOf(match, headers, body), () => response.destroyed);
  response.end(writeHead(response, answer));
}

/** Gives up, and lets go of what it has read, as soon as the body is over the limit. */
function readBody(request: IncomingMessage, limit: number): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    const onEnd = (): void => resolve(Buffer.concat(chunks, length));
    const onData = (chunk: Buffer): void => {
      length += chunk.length;
      if (length <= limit) return void chunks.push(chunk);
      request.off('data', onData).off('end', onEnd);
      chunks.length = 0;
      resolve(undefined);
    };
    request.on('data', onData).on('end', onEnd).on('error', reject);
  });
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
    if (discarded > MAX_DISCARDED_BYTES) request.pause();
  });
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
