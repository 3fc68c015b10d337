// There is no server secret. Ids, tokens and invites derive from the caller's keys, so a repeat can work them out again.
import { createHash, createHmac, randomBytes } from 'node:crypto';
import type { Seat } from '../../core/contract/answers.ts';
import { invalid } from '../../core/contract/parse.ts';
import type { Player } from '../../core/rules/board.ts';
import type { Newcomer } from '../../core/rules/commands.ts';
import { CLAIM_LENGTH, type Origin, type User } from '../../core/rules/game.ts';
import type { Place } from '../store/lobby.ts';

/** 128 bits, URL-safe. */
const derive = (key: string, purpose: string): string =>
  createHmac('sha256', key).update(purpose).digest().toString('base64url', 0, 16);

/** Secrets are random, so a plain hash is enough, and the time taken to compare two hashes reveals nothing of use. */
export const hashOf = (secret: string): string => createHash('sha256').update(secret).digest('base64url');

export const isGameId = (text: string): boolean => /^[\w-]{22}$/.test(text);

export const newNonce = (): string => randomBytes(12).toString('base64url');

export const gameIdFor = (key: string): string => derive(key, 'game');

export const rematchIdFor = ({ id, nonce }: Origin): string => derive(nonce, `rematch ${id}`);

export const matchIdFor = ({ nonce, number }: Place): string => derive(nonce, `match ${number}`);

export const userIdFor = (userKey: string): string => derive(userKey, 'user');

/** The ids of the leagues that a request names. */
export const leaguesIn = ({ 'league-key': keys = [] }: { readonly 'league-key'?: readonly string[] }): string[] =>
  keys.map((key) => derive(key, 'league'));

/** Stands for a user in the keys of items that outlast an erasure. */
export const memberKeyFor = (user: string): string => derive(user, 'member');

/** A user's token needs only the user's key and the claim, which is stored, so a list of their games can give it back. */
export const tokenOfUser = (userKey: string, { claim }: Pick<User, 'claim'>): string =>
  derive(userKey, `seat ${claim}`);

/** `key` is the host's user key if they have one, for the same reason. */
export const inviteFor = (key: string, { nonce }: Pick<Origin, 'nonce'>): string => derive(key, `invite ${nonce}`);

/** Whoever asks for a seat. */
export interface Caller {
  /** The `Idempotency-Key`. */
  readonly key: string;
  readonly userKey: string | undefined;
  readonly name: string | null;
}

/**
 * The last two characters, the braille blank and the null notehead, show nothing although Unicode calls them symbols.
 */
const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Format}\u2800\u{1d159}]/u;

/** A name with nothing visible in it is no name. */
export const visibleName = (name: string | null | undefined): string | null =>
  name && VISIBLE.test(name) ? name : null;

export function callerOf(key: string, userKey: string | undefined, name: string | null | undefined): Caller {
  if (name && !userKey) throw invalid('"name" needs the header "User-Key", which says whose name it is.');
  return { key, userKey, name: visibleName(name) };
}

function secretsOf({ key, userKey, name }: Caller, nonce: string, seat: Player): { token: string; user: User | null } {
  const token = derive(key, `seat ${seat} ${nonce}`);
  if (!userKey) return { token, user: null };
  const user = { id: userIdFor(userKey), name, claim: hashOf(token).slice(0, CLAIM_LENGTH) };
  return { token: tokenOfUser(userKey, user), user };
}

/** The seat as its holder is told of it. */
export const seatFor = (caller: Caller, { nonce }: Pick<Origin, 'nonce'>, player: Player): Seat => ({
  player,
  token: secretsOf(caller, nonce, player).token,
});

/** The seat as it is stored. */
export const asNewcomer =
  (caller: Caller): Newcomer =>
  ({ nonce }, seat) => {
    const { token, user } = secretsOf(caller, nonce, seat);
    return { token: hashOf(token), user };
  };
