// The headers that routes take. A handler is given only those that its route declares, already checked.
import * as v from 'valibot';
import { KEY_FORM, MAX_LEAGUES_OF_GAME, SECRET_KEY } from './limits.ts';

const UUID_V4 = /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/;

/** The secret in `Authorization`. A missing one is empty, and is refused where a wrong one is. */
export const Bearer = v.pipe(
  v.optional(v.string(), ''),
  v.transform((header) => header.match(/^\s*bearer\s+(\S+)\s*$/i)?.[1] ?? ''),
);

/** The same, where it holds the create key and not a seat's token. */
export const CreateKey = v.pipe(Bearer);

/** In its one spelling: in lower case, and without the quotes that the header's draft standard puts round it. */
export const IdempotencyKey = v.pipe(
  v.optional(v.string(), ''),
  v.nonEmpty('Send an "Idempotency-Key" header with a random UUID, so that a lost answer can\'t lose your seat.'),
  v.transform((header) =>
    header
      .trim()
      .toLowerCase()
      .replace(/^(["'])(.*)\1$/, '$2'),
  ),
  v.regex(
    UUID_V4,
    '"Idempotency-Key" must be a fresh random UUID (version 4), because whoever repeats it gets your seat.',
  ),
);

const wellFormed = (header: string) => v.regex<string, string>(SECRET_KEY, `"${header}" must be ${KEY_FORM}.`);

/** A failed `check` is a missing credential, so it is `401`. */
const required = <Keys extends v.GenericSchema<string, unknown>>(header: string, keys: Keys) =>
  v.pipe(
    v.optional(v.string(), ''),
    v.check((text) => text.trim() !== '', `Send your key in the header "${header}".`),
    keys,
  );

export const UserKey = v.pipe(v.string(), v.trim(), wellFormed('User-Key'));
export const RequiredUserKey = required('User-Key', UserKey);

/** Each key once, in the order given. As in any list of HTTP's, spaces and empty places mean nothing. */
export const LeagueKeys = v.pipe(
  v.string(),
  v.transform((header) => [...new Set(header.split(',').flatMap((key) => key.trim() || []))]),
  v.array(v.pipe(v.string(), wellFormed('League-Key'))),
  v.nonEmpty(`"League-Key" must be ${KEY_FORM}.`),
  v.maxLength(MAX_LEAGUES_OF_GAME, `"League-Key" can have at most ${MAX_LEAGUES_OF_GAME} keys.`),
);
export const RequiredLeagueKey = required('League-Key', LeagueKeys);

/** The tags in `If-None-Match`. Proxies weaken tags and shells eat quotes, so neither matters. */
export const KnownTags = v.pipe(
  v.optional(v.string(), ''),
  v.transform((header) => header.split(',').map((tag) => tag.trim().replace(/^W\/|"/g, ''))),
);

/** Whether `Accept-Encoding` has `gzip`, and not with the weight 0, which forbids it. */
export const AcceptsGzip = v.pipe(
  v.optional(v.string(), ''),
  v.transform((header) => /\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))/i.test(header)),
);

/** The gateway applies this, not the handlers. Its own errors, such as a 429, may come without it. */
export const CORS = {
  allowMethods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
  allowHeaders: ['authorization', 'content-type', 'idempotency-key', 'if-none-match', 'league-key', 'user-key'],
  exposeHeaders: ['etag', 'location', 'retry-after', 'date'],
  maxAgeSeconds: 7200,
} as const;
