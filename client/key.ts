import { SECRET_KEY } from '../core/contract/limits.ts';

/** A fresh `Idempotency-Key`: a version 4 UUID. Browsers have no `crypto.randomUUID` on plain-http origins. */
export function newKey(): string {
  const digit = (bits: number, base: number): string => {
    const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
    return (base + (byte % 2 ** bits)).toString(16);
  };
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (slot) => (slot === 'x' ? digit(4, 0) : digit(2, 8)));
}

const toHex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** A fresh `User-Key`. Keep it: it is the only way to that user's games. */
export const newUserKey = (): string => toHex(crypto.getRandomValues(new Uint8Array(20)));

/** A fresh `League-Key`. Keep it: it is the only way to put games in that league, and to list its results. */
export const newLeagueKey: () => string = newUserKey;

const MIN_SECRET_LENGTH = 32;

async function hmac(secret: string, text: string): Promise<Uint8Array> {
  const utf8 = new TextEncoder();
  const key = await crypto.subtle.importKey('raw', utf8.encode(secret), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  return new Uint8Array(await crypto.subtle.sign('HMAC', key, utf8.encode(text)));
}

function requireBoth(secret: unknown, name: unknown): void {
  if (typeof secret !== 'string' || secret.length < MIN_SECRET_LENGTH) {
    throw new RangeError(`The secret must be random text of at least ${MIN_SECRET_LENGTH} characters.`);
  }
  // A missing name would give everyone the same key.
  if (typeof name !== 'string' || name === '') throw new TypeError("The name must be text, such as an account's id.");
}

/**
 * The `User-Key` of one of a backend's people: the HMAC-SHA-256 of `name` under `secret`, in hex.
 * `name` must be theirs for good, such as the id of their account.
 */
export async function userKeyFor(secret: string, name: string): Promise<string> {
  requireBoth(secret, name);
  return toHex(await hmac(secret, name));
}

/** No user has the empty name, so nobody can choose a name that gives them one of these. */
async function deriveFor(purpose: string, secret: string, name: string): Promise<string> {
  requireBoth(secret, name);
  return toHex(await hmac(toHex(await hmac(secret, '')), `${purpose} ${name}`));
}

/** The `League-Key` of one of a backend's groups, such as a chat's channel. */
export const leagueKeyFor = (secret: string, name: string): Promise<string> => deriveFor('league', secret, name);

/** The `Idempotency-Key` for something that may be delivered twice, such as a chat's message, by its id. */
export async function keyFor(secret: string, name: string): Promise<string> {
  return (await deriveFor('key', secret, name)).replace(/(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

async function idOf(whose: 'user' | 'league', key: string): Promise<string> {
  if (typeof key !== 'string' || !SECRET_KEY.test(key.trim())) {
    throw new RangeError(`A ${whose}'s key has 32 to 128 characters from A-Z, a-z, 0-9, _ and -.`);
  }
  const bytes = (await hmac(key.trim(), whose)).subarray(0, 16);
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

/** The user's public id, as their games and results have it. */
export const userIdOf = (userKey: string): Promise<string> => idOf('user', userKey);

/** The league's public id, as its games and results have it. */
export const leagueIdOf = (leagueKey: string): Promise<string> => idOf('league', leagueKey);
