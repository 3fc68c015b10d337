import { type Duration, Token } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import { CREATE_KEY_HASH, idForm, isCreateKeyHash, PUBLIC_ID } from '../../core/contract/limits.ts';
import { asPrefix } from '../../lambdas/http/prefix.ts';
import type { FunctionSettings, TicTacToeApiProps } from './props.ts';

/** A value that the person who deploys can mend. */
export class OptionError extends Error {}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new OptionError(`"${name}" must be ${expected}, not ${JSON.stringify(value)}.`);
}

/** Requests a second. They keep what a flood can cost before the budget pauses it within the figure in docs/how-it-works/costs.md. */
export const DEFAULT_RATES = { playing: 100, other: 10, costly: 3, sockets: 10 };

export const EMAIL = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;

/** A new account's quota of burst in the regions that have the least. No route may be set above the account's. */
export const DEFAULT_BURST_QUOTA = 1250;

export function wholeNumber<Value extends number | undefined>(
  name: string,
  value: Value,
  least: number,
  most = Number.POSITIVE_INFINITY,
): Value {
  if (value === undefined || Token.isUnresolved(value)) return value;
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  return refuse(name, `a whole number from ${least}${Number.isFinite(most) ? ` to ${most}` : ''}`, value);
}

/** A rate with a burst of two seconds' worth. The gateway reads a rate of 0 as "refuse everything". */
export function throttleOf(
  name: string,
  rateLimit: number,
  burstQuota: number,
): { rateLimit: number; burstLimit: number } {
  if (!Number.isFinite(rateLimit) || rateLimit <= 0) refuse(name, 'a number above 0', rateLimit);
  return { rateLimit, burstLimit: Math.min(Math.ceil(2 * rateLimit), burstQuota) };
}

/** The periods that CloudWatch offers. */
export const LOG_DAYS = Object.values(RetentionDays).filter(
  (days): days is RetentionDays => typeof days === 'number' && days !== RetentionDays.INFINITE,
);

export function functionSettingsOf({ memorySize, tracing, logRetention }: FunctionSettings): FunctionSettings {
  return { memorySize: wholeNumber('memorySize', memorySize, 128, 10_240), tracing, logRetention };
}

/** Such as `/ttt`, or empty at the root. */
export function basePathOf({ domain, basePath, disableExecuteApiEndpoint }: TicTacToeApiProps<ITable>): string {
  if (!domain && basePath) throw new OptionError('"basePath" is a path on your own domain, so it needs one.');
  if (!domain && disableExecuteApiEndpoint) {
    throw new OptionError('"disableExecuteApiEndpoint" needs your own domain, or the API would have no address.');
  }
  if (!basePath || basePath === '/') return '';
  // A mapping's key can't have a tilde.
  return (!basePath.includes('~') && asPrefix(basePath)) || refuse('basePath', 'a path such as "ttt"', basePath);
}

/** As the games function reads it: 0 is for ever. */
export function keepSecondsOf(keepGames: Duration | 'forever'): number {
  if (keepGames === 'forever') return 0;
  return keepGames.toSeconds() || refuse('keepGames', 'at least a second, or "forever"', 0);
}

/** The gateway compares origins as text, so each is spelled as a browser sends it: lower case, and no final slash. */
export function originsOf(corsOrigins: readonly string[]): string[] {
  return corsOrigins.map((origin) => {
    if (origin === '*' || Token.isUnresolved(origin)) return origin;
    const url = URL.canParse(origin) ? new URL(origin) : undefined;
    if (url?.href === `${url?.origin}/` && !origin.includes('*')) return url.origin;
    return refuse('corsOrigins', '"*" or origins such as https://example.com', origin);
  });
}

/** The message leaves the value out, because it may be the secret itself. */
export function createKeyOf(hash: string | undefined): { CREATE_KEY_HASH?: string } {
  if (hash === undefined) return {};
  if (Token.isUnresolved(hash) || isCreateKeyHash(hash)) return { CREATE_KEY_HASH: hash };
  throw new OptionError(`"createKeyHash" must be ${CREATE_KEY_HASH}.`);
}

/** This message leaves the value out too, because it may be the user's key. */
export function operatorOf(id: string | undefined): { OPERATOR?: string } {
  if (id === undefined) return {};
  if (Token.isUnresolved(id) || PUBLIC_ID.test(id)) return { OPERATOR: id };
  throw new OptionError(`"operator" must be ${idForm('user')}.`);
}
