import { invalid } from '../contract/parse.ts';
import type { Headers } from './request.ts';

const UUID_V4 = /^(["']?)([\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12})\1$/;

/** Empty if there is none. */
export function bearerToken(headers: Headers): string {
  return headers.get('authorization')?.match(/^\s*bearer\s+(\S+)\s*$/i)?.[1] ?? '';
}

/** The `Idempotency-Key` in its one spelling, if the request has one. */
export function idempotencyKey(headers: Headers): string | undefined {
  const header = headers.get('idempotency-key');
  if (header === undefined) return undefined;
  const key = header.trim().toLowerCase().match(UUID_V4)?.[2];
  if (key) return key;
  throw invalid(
    '"Idempotency-Key" must be a fresh random UUID (version 4), because whoever repeats it gets your seat.',
  );
}

/** Whether `If-None-Match` names this tag. Proxies weaken tags and shells eat quotes, so neither matters. */
export function alreadyHas(headers: Headers, tag: string): boolean {
  const tags = headers.get('if-none-match')?.split(',') ?? [];
  return tags.some((each) => ['*', tag].includes(each.trim().replace(/^W\/|"/g, '')));
}
