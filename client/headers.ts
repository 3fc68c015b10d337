import { KEY_FORM, SECRET_KEY } from '../core/contract/limits.ts';
import { ProblemError } from './problem.ts';

export interface AsUser {
  /** From `newUserKey()` or `userKeyFor()`. Games that are created or joined with it can be listed with it. It is a secret. */
  readonly userKey?: string;
}

export interface InLeague {
  /** From `newLeagueKey()` or `leagueKeyFor()`, or a list of up to four. A game counts in each one's league. They are secrets. */
  readonly leagueKey?: string | readonly string[];
}

/** An empty list names no league. A missing key within a list is refused, so that no game misses a league unnoticed. */
export function leagueHeader(keys: InLeague['leagueKey']): { 'league-key'?: string } {
  if (keys === undefined) return {};
  const each = [keys].flat().map((key) => String(key).trim());
  return each.length > 0 ? { 'league-key': each.join() } : {};
}

const KEY = SECRET_KEY.source.slice(1, -1);

/** `fetch` refuses any other character in a header, with the same error as for a network that is down. */
const SENDABLE = /^[\t -~\x80-\xff]*$/;

/** What a header must be, and the refusal in the caller's words. It never repeats the value, which is a secret. */
const RULES: Readonly<Record<string, readonly [RegExp, string]>> = {
  'user-key': [SECRET_KEY, `"userKey" must be ${KEY_FORM}. newUserKey() makes one.`],
  'league-key': [
    new RegExp(`^${KEY}( *, *${KEY})*$`),
    `"leagueKey" must be ${KEY_FORM}, or a list of those. newLeagueKey() makes one.`,
  ],
  'idempotency-key': [SENDABLE, '"key" must be a random UUID. newKey() makes one.'],
  authorization: [SENDABLE, 'The "createKey" or the seat\'s token has a character that no header can carry.'],
};

/** Leaves out what is `undefined`, and refuses a malformed key as the server would. */
export function checkedHeaders(headers: Readonly<Record<string, string | undefined>>): Record<string, string> {
  const checked: Record<string, string> = {};
  for (const [name, value] of Object.entries(headers)) {
    if (value === undefined) continue;
    const text = String(value).trim();
    const rule = RULES[name];
    if (rule && !rule[0].test(text)) throw new ProblemError({ code: 'invalid_request', status: 400, detail: rule[1] });
    checked[name] = text;
  }
  return checked;
}
