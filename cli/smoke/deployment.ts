// A deployment as the checks see it. They don't use the client, whose job is to smooth over what they look for.
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect, isDeepStrictEqual } from 'node:util';
import type { GameView, GameWithSeats, Receipt } from '../../core/contract/answers.ts';

/** What a check found, in words for the operator. */
export class Fault extends Error {}

/** The gateway has answered `429` for as long as the check would wait. */
export class Throttled extends Fault {}

export interface Target {
  /** With no final slash. */
  readonly url: string;
  readonly createKey?: string;
  /** Whether a deployment without push fails. */
  readonly needsPush: boolean;
  /** How long one request, with its repeats, or one push may take. */
  readonly patienceMs: number;
}

interface Call {
  readonly body?: object;
  readonly headers?: Record<string, string>;
  readonly token?: string;
}

export interface Reply<Body> {
  readonly status: number;
  readonly headers: Headers;
  /** Parsed if it is JSON, and otherwise text. The checks compare it with what they expect. */
  readonly body: Body;
}

/** Throttled, or of unknown outcome: the API asks for the same request again. */
const AGAIN = [429, 503];

/** For one request: after an answer's status, pauses and says whether to send it again. */
export function repeater(patienceMs: number): (status?: number) => Promise<boolean> {
  const until = Date.now() + patienceMs;
  let pauseMs = 100;
  return async (status = 0) => {
    pauseMs = Math.min(2 * pauseMs, 2000);
    return AGAIN.includes(status) && Date.now() + pauseMs <= until && sleep(pauseMs, true);
  };
}

const ADVICE: Readonly<Record<number, string>> = {
  403: 'Something in front of the API refuses it.',
  404: 'Is this the base URL, with its prefix?',
  429: 'If the alarm OverBudget is on, the deployment is paused: raise dailyBudget. Otherwise raise rateLimit or costlyRateLimit.',
  500: "Look for level ERROR in the functions' logs, and at integrationError in the access log.",
  503: "The function can't reach its table, or Lambda is throttling it.",
};

export async function send<Body>(
  target: Target,
  method: string,
  path: string,
  statuses: readonly number[],
  { body, headers, token }: Call = {},
): Promise<Reply<Body>> {
  // A game's id lets anyone read it, and this output ends up in build logs.
  const request = `${method} ${path.replace(/(?<=\/(games|leagues|members)\/)[^/]+/g, '{id}')}`;
  const init = {
    method,
    body: JSON.stringify(body),
    headers: {
      ...(body && { 'content-type': 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
  };
  const again = repeater(target.patienceMs);
  let unsure = false;
  for (;;) {
    const reply = await exchange<Body>(target, path, init).catch((error: unknown) => {
      throw new Fault(`${request} got no whole answer: ${reasonOf(error)}.`);
    });
    // What was answered with 503 may have been done, and its repeat is then a replay.
    if (statuses.includes(reply.status) || (unsure && reply.status === 200 && statuses.includes(201))) return reply;
    if (!(await again(reply.status))) {
      throw new (reply.status === 429 ? Throttled : Fault)(
        `${request} answered ${reply.status}, not ${statuses.join(' or ')}. ${explain(reply, path)}`.trim(),
      );
    }
    unsure ||= reply.status === 503;
  }
}

async function exchange<Body>({ url, patienceMs }: Target, path: string, init: RequestInit): Promise<Reply<Body>> {
  const response = await fetch(url + path, { ...init, redirect: 'manual', signal: AbortSignal.timeout(patienceMs) });
  const { status, headers } = response;
  const text = await response.text();
  return { status, headers, body: text && headers.get('content-type')?.includes('json') ? JSON.parse(text) : text };
}

function explain({ status, headers, body }: Reply<unknown>, path: string): string {
  if (status === 401 && /^\/v1\/(games|hint)$/.test(path)) return 'Put the create key in TICTACTOE_CREATE_KEY.';
  if (status === 401) return 'Does a proxy drop the headers Authorization, User-Key and League-Key?';
  if (status >= 300 && status < 400) return `It redirects to ${headers.get('location')}.`;
  const detail = body instanceof Object && 'detail' in body ? String(body.detail) : undefined;
  return (status < 500 && detail) || (ADVICE[status] ?? '');
}

export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? reasonOf(error.cause) : error.message || ('code' in error ? String(error.code) : error.name);
}

export function same(what: string, found: unknown, expected: unknown): void {
  const show = (value: unknown): string => inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true });
  if (!isDeepStrictEqual(found, expected)) throw new Fault(`${what} is ${show(found)}, not ${show(expected)}.`);
}

export interface Game {
  readonly id: string;
  readonly path: string;
  readonly created: Reply<GameWithSeats>;
  move(
    number: number,
    row: number,
    col: number,
    statuses?: readonly number[],
  ): Promise<Reply<Receipt & { code?: string }>>;
  read(): Promise<GameView>;
}

export async function newGame(target: Target, body: object = {}, more = {}, statuses = [201]): Promise<Game> {
  const headers = { 'idempotency-key': crypto.randomUUID(), ...more };
  const created = await send<GameWithSeats>(target, 'POST', '/v1/games', statuses, {
    body,
    headers,
    token: target.createKey,
  });
  const { game, seats } = created.body;
  if (!game?.id || !seats) throw new Fault('POST /v1/games answered with no game. Is this the base URL of the API?');
  const path = `/v1/games/${game.id}`;
  return {
    id: game.id,
    path,
    created,
    move: (number, row, col, expected = [201]) =>
      send(target, 'PUT', `${path}/moves/${number}`, expected, {
        body: { row, col },
        token: seats[(number - 1) % seats.length]?.token,
      }),
    read: async () => (await send<GameView>(target, 'GET', path, [200])).body,
  };
}
