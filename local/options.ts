// What a caller gives the server and gets from it. The package's declarations include this file, so it imports no types of the SDK's.
import { inspect } from 'node:util';
import * as v from 'valibot';
import type { GameEvent } from '../core/contract/answers.ts';
import { KEEP_DAYS, KeepDays } from '../core/contract/keep-days.ts';
import { CREATE_KEY_HASH, idForm, isCreateKeyHash, PUBLIC_ID } from '../core/contract/limits.ts';

export interface ServerOptions {
  /** The port to listen on. By default, or with 0, a free one. */
  readonly port?: number;
  /** The address to listen on. By default `127.0.0.1`. */
  readonly host?: string;
  /** The folder in which games survive a restart. Without it they are kept in memory. */
  readonly data?: string;
  /** The URL of a DynamoDB-compatible engine, which then keeps the games instead. */
  readonly endpoint?: string;
  /** The SHA-256, in hex, of a secret that creating a game, asking for a hint and claiming a league then need as a bearer token. */
  readonly createKeyHash?: string;
  /** The id of the user who may run every league, and list and erase every user. By default there is none. */
  readonly operator?: string;
  /** How long a game is kept after its creation, and a league's result after its end. By default `'forever'`. */
  readonly keepDays?: number | 'forever';
  /** Gets each event as a JSON `POST`. */
  readonly webhook?: string;
  /** The webhook's bearer token. By default the variable `TICTACTOE_WEBHOOK_SECRET`. */
  readonly webhookSecret?: string;
  /** Gets each event, and gets it again later if it throws, rejects or takes over five seconds. */
  readonly onEvent?: (event: GameEvent) => unknown;
  /** Sends the dead letters again at the start: the events that the webhook or `onEvent` did not take. */
  readonly redeliver?: boolean;
  /** The clock, in whole epoch milliseconds. By default `Date.now`. A server that is given one has no outages. */
  readonly now?: () => number;
}

export interface Running {
  /** Such as `http://127.0.0.1:3000`. */
  readonly url: string;
  /** Answers the requests under way, then ends everything that was started. */
  close(): Promise<void>;
}

/** Something that the user can mend. The command shows it as one line, with no stack. */
export class StartError extends Error {
  override readonly name = 'StartError';
}

type Rule = readonly [expected: string, isValid: (value: unknown) => boolean];

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';

const isUrl = (url: unknown): url is string => isText(url) && /^https?:\/\//i.test(url) && URL.canParse(url);

/** What was given for these is never shown: a hash or an id may be the secret itself. */
const SECRETS = ['createKeyHash', 'operator', 'webhookSecret'];

const RULES: Readonly<Record<keyof ServerOptions, Rule>> = {
  port: ['a number from 0 to 65535', (port) => Number.isInteger(port) && Number(port) >= 0 && Number(port) <= 65_535],
  host: ['an address, such as 127.0.0.1', isText],
  data: ['a folder', isText],
  endpoint: ['a URL such as http://127.0.0.1:8000', isUrl],
  createKeyHash: [CREATE_KEY_HASH, isCreateKeyHash],
  operator: [idForm('user'), (id) => isText(id) && PUBLIC_ID.test(id)],
  keepDays: [KEEP_DAYS, (days) => v.is(KeepDays, days)],
  webhook: [
    'a URL with no user in it, such as http://127.0.0.1:4000/events',
    (url) => isUrl(url) && !new URL(url).username && !new URL(url).password,
  ],
  webhookSecret: ['text', isText],
  onEvent: ['a function', (onEvent) => typeof onEvent === 'function'],
  redeliver: ['true or false', (redeliver) => typeof redeliver === 'boolean'],
  now: [
    'a function that gives whole epoch milliseconds',
    (now) => typeof now === 'function' && Number.isSafeInteger(now()),
  ],
};

interface Checking {
  /** What came before an option's name where it was given. */
  readonly prefix?: string;
  readonly unchecked?: readonly string[];
}

/** For flags, and for callers that have no type checker. */
export function checkOptions(options: unknown, { prefix = '', unchecked = [] }: Checking): void {
  if (typeof options !== 'object' || options === null) {
    throw new StartError(`The options must be an object such as { port: 3000 }, not ${inspect(options)}.`);
  }
  const rules = new Map(Object.entries(RULES));
  for (const [name, value] of Object.entries(options)) {
    if (unchecked.includes(name)) continue;
    const rule = rules.get(name);
    if (!rule) throw new StartError(`There is no option "${name}". There are: ${[...rules.keys()].join(', ')}.`);
    const [expected, isValid] = rule;
    if (value === undefined || isValid(value)) continue;
    const given =
      typeof value === 'string' ? JSON.stringify(value) : inspect(value, { breakLength: Number.POSITIVE_INFINITY });
    const shown = prefix ? prefix + name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`) : name;
    if (SECRETS.includes(name)) throw new StartError(`${shown} must be ${expected}`);
    throw new StartError(`${shown} must be ${expected}, not ${withoutCredentials(given)}.`);
  }
}

/** It goes by the text, because a URL that is refused may not parse. */
export const withoutCredentials = (text: string): string => text.replace(/^("?(?:\w+:\/\/)?).*@/s, '$1…@');
