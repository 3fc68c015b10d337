import type { Problem } from '../core/contract/answers.ts';
import { onAbort, pauseAfter, sleep } from '../core/waiting.ts';
import { checkedHeaders } from './headers.ts';
import { isTransient, ProblemError } from './problem.ts';
import { type AnswerTo, type Path, type RequestTo, type RouteKey, targetOf, type Values } from './routes.ts';

export interface TransportOptions {
  /** How often a request is sent at most. 5 by default. */
  readonly attempts?: number;
  /** How long one attempt may take, to the end of its answer. 10,000 by default. */
  readonly timeoutMs?: number;
  /** Sends in place of the global `fetch`, for example to add an authorizer's header. */
  readonly fetch?: (url: string, init: RequestInit & { headers: Record<string, string> }) => Promise<Response>;
}

export interface Abortable {
  readonly signal?: AbortSignal;
}

interface Call extends Abortable {
  readonly params?: Values;
  readonly query?: Values;
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string | undefined>>;
}

interface Answer<Body> {
  /** The server's own contract is trusted, so that fields and values which it gains pass through. `null` for a 304. */
  readonly body: Body;
  readonly etag: string | null;
}

/** A call doesn't sit out a longer `Retry-After`: it throws, and the caller decides. */
const LONGEST_RETRY_AFTER_MS = 30_000;

/** JSON over `fetch`. Every request of this API is safe to send again, so resending needs no exceptions. */
export class Transport {
  readonly timeoutMs: number;
  readonly base: string;
  readonly #attempts: number;
  readonly #fetch: NonNullable<TransportOptions['fetch']>;
  /** The server's time less `performance.now()`, once a `Date` header has been seen. */
  #originMs: number | undefined;

  constructor(url: string | URL, options: TransportOptions) {
    if (!/^\s*https?:\/\//i.test(String(url))) {
      throw new TypeError(`The API's URL must begin with http:// or https://, and ${JSON.stringify(url)} doesn't.`);
    }
    const { origin, pathname } = new URL(url);
    this.base = origin + pathname.replace(/(\/v1)?\/*$/, '');
    this.#attempts = options.attempts ?? 5;
    this.timeoutMs = options.timeoutMs ?? 10_000;
    // Browsers refuse a `fetch` that is called as another object's method.
    this.#fetch = (target, init) => (options.fetch ?? fetch)(target, init);
  }

  /** The server's time in epoch milliseconds: the local clock until an answer has a `Date`, and from then on a monotonic one. */
  now(): number {
    return this.#originMs === undefined ? Date.now() : Math.floor(this.#originMs + performance.now());
  }

  urlOf(path: Path, params: Values, query?: Values): string {
    return this.base + targetOf(path, params, query);
  }

  /** Sends a request until it is answered or refused, or the attempts run out. */
  async send<Key extends RouteKey>(route: Key, call: RequestTo<Key>): Promise<AnswerTo<Key>> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await this.sendOnce(route, call)).body;
      } catch (error) {
        const again = isTransient(error) && attempt < this.#attempts;
        if (!again || (error.retryAfterMs ?? 0) > LONGEST_RETRY_AFTER_MS) throw error;
        await sleep(pauseAfter(error, attempt), call.signal);
      }
    }
  }

  async sendOnce<Key extends RouteKey>(route: Key, call: RequestTo<Key>): Promise<Answer<AnswerTo<Key>>> {
    const { params, query, body, headers, signal }: Call = call;
    const [method, path = ''] = route.split(' ');
    const init = {
      method,
      headers: checkedHeaders({ 'content-type': body && 'application/json', ...headers }),
      body: JSON.stringify(body),
    };
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(new Error(`It took over ${this.timeoutMs} ms.`)), this.timeoutMs);
    const forget = onAbort(signal, () => attempt.abort());
    try {
      const sentAt = performance.now();
      const response = await this.#fetch(this.base + targetOf(path, params, query), {
        ...init,
        signal: attempt.signal,
      });
      this.#setClock(response.headers.get('date'), sentAt);
      const text = await response.text();
      if (response.status >= 400) throw this.#problemOf(response, text);
      return { body: response.status === 304 ? null : JSON.parse(text), etag: response.headers.get('etag') };
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof ProblemError) throw cause;
      const detail = `No complete JSON answer came from ${this.base}. Check the URL and the network, and try again.`;
      throw new ProblemError({ code: 'no_answer', status: 0, detail }, { cause });
    } finally {
      clearTimeout(timer);
      forget();
    }
  }

  /** A `Date` is the server's time at some instant of the exchange, rounded down to the second. */
  #setClock(date: string | null, sentAt: number): void {
    const time = Date.parse(date ?? '');
    if (Number.isNaN(time)) return;
    const least = time - performance.now();
    const most = time + 1000 - sentAt;
    const origin = this.#originMs ?? Date.now() - performance.now();
    // The least, so that a deadline which has passed on this clock has passed on the server's too.
    this.#originMs = origin < least || origin > most ? least : origin;
  }

  #problemOf({ status, headers }: Response, text: string): ProblemError {
    const retryAfter = headers.get('retry-after') ?? '';
    const waitMs = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - this.now();
    const retryAfterMs = waitMs > 0 ? waitMs : undefined;
    const { code, detail, message, game, move, reason } = parseLeniently<Problem & { message: string }>(text);
    if (typeof code === 'string' && typeof detail === 'string') {
      return new ProblemError({ code, status, detail, game, move, reason, retryAfterMs });
    }
    const said = typeof message === 'string' ? `: ${message}` : '';
    // A deployment that has used up its budget answers so too.
    const advice = status === 429 ? ' The server is unavailable for now. Send the same request again later.' : '';
    const gateway = `The gateway at ${this.base} answered ${status}${said}.${advice}`;
    return new ProblemError({ code: 'gateway', status, detail: gateway, retryAfterMs });
  }
}

/** The fields of a JSON object. Any other text, such as a proxy's error page, has none. */
export function parseLeniently<Fields>(text: string): Partial<Fields> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}
