// Who is asking, and what they may do in a league.
import { Rejection } from '../../core/contract/problems.ts';
import type { Context } from '../kernel/context.ts';
import { leaguesIn, userIdFor } from '../kernel/secrets.ts';
import type { League } from '../store/leagues/ledger.ts';

export interface Visitor {
  readonly user: string | undefined;
  /** Whether they sent this league's key. */
  readonly hasKey: boolean;
}

interface Visit {
  readonly params: { readonly id: string };
  readonly headers: { readonly 'user-key'?: string; readonly 'league-key'?: readonly string[] };
}

/** Refuses a request that has no key at all. */
export function visitorOf({ params, headers }: Visit): Visitor {
  const userKey = headers['user-key'];
  const leagues = leaguesIn(headers);
  if (!userKey && leagues.length === 0) {
    throw new Rejection('unauthorized', 'Say who you are in the header "User-Key". The league\'s owner may do this.');
  }
  return { user: userKey && userIdFor(userKey), hasKey: leagues.includes(params.id) };
}

export const mayRun = ({ operator }: Context, { settings }: League, { user }: Visitor): boolean =>
  user !== undefined && (user === settings?.owner || user === operator);

export const forbidden = (detail: string): Rejection => new Rejection('forbidden', detail);

export function requireOwner(context: Context, league: League, visitor: Visitor): void {
  if (!mayRun(context, league, visitor)) throw forbidden('This needs the "User-Key" of the league\'s owner.');
}
