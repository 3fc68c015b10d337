// The limits of the service. Those of a game are with its options, in the rules.

export const MAX_BODY_BYTES = 16 * 1024;

/** Lambda takes 6 MB of event, and a body that is not declared as text arrives in base64. */
export const MAX_JUDGE_BYTES = 4 * 1024 * 1024;
export const MAX_JUDGE_MOVES = 100_000;

/** In one page of a game's moves. */
export const MAX_HISTORY_MOVES = 1000;

/** In one page of a user's games, or of any list of a league's. DynamoDB reads at most 100 items in a batch. */
export const MAX_LISTED = 100;

/** A user's own rank is counted from the top, as far as this. */
export const MAX_COUNTED_RANK = 1000;

/** In code points. With two names and a label in ASCII, a 3×3 head still costs one write unit. */
export const MAX_NAME = 32;
export const MAX_LABEL = 100;
export const MAX_POOL = 64;
export const MAX_LEAGUE_NAME = 64;

export const MAX_LEAGUES_OF_GAME = 4;

/** SGF names a row or a column by one letter, so it has no larger board. */
export const MAX_SGF_SIZE = 52;

/** The picture of an earlier position is made from its moves, so they are limited to those of the largest whole board. */
export const MAX_PICTURE_MOVES = 1024;

/** Each change of a game is one post to each of them. A deployment can set another limit. */
export const MAX_WATCHERS_OF_GAME = 200;
export const MAX_GAMES_OF_SOCKET = 20;

/** The form of a `User-Key`, and of a `League-Key`. */
export const SECRET_KEY = /^[A-Za-z0-9_-]{32,128}$/;
export const KEY_FORM = 'a secret of 32 to 128 characters from A-Z, a-z, 0-9, _ and -';

/** The form of a user's id, and of a league's. What is sent in place of one may be its key, so no message repeats it. */
export const PUBLIC_ID = /^[A-Za-z0-9_-]{22}$/;
export const idForm = (whose: 'user' | 'league'): string => `a ${whose}'s id of 22 characters, and not the key`;

/** What an operator is told to give. */
export const CREATE_KEY_HASH = "a secret's SHA-256 in 64 hex digits, as from: printf %s SECRET | sha256sum";

export const isCreateKeyHash = (value: unknown): boolean => typeof value === 'string' && /^[\da-f]{64}$/i.test(value);
