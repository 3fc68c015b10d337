// The client's calls about leagues.
import type { GameView, League, Member, Result, Standing } from '../core/contract/answers.ts';
import { MAX_LISTED } from '../core/contract/limits.ts';
import type { LeagueChange, MemberChange } from '../core/contract/requests.ts';
import { type AsUser, type InLeague, leagueHeader } from './headers.ts';
import { pages } from './pages.ts';
import type { Abortable, Transport } from './transport.ts';

type AsOwner = Abortable & AsUser;

export interface LeagueCalls {
  /** A league's results in order, from the one after the number `after` to the newest. It takes one league's key. */
  results(call?: Abortable & InLeague & { readonly after?: number | null }): AsyncGenerator<Result, void>;
  /** A league's table, the highest rating first. */
  standings(leagueId: string, call?: Abortable): AsyncGenerator<Standing, void>;
  /** A user's standing in a league, or `null` if they have no rated game there. */
  standing(leagueId: string, call?: Abortable & AsUser): Promise<Standing | null>;
  league(leagueId: string, call?: Abortable): Promise<League>;
  /** As the owner. With the league's key, it makes the user the owner of a league that has never had one, or a result. */
  updateLeague(leagueId: string, change?: LeagueChange, call?: AsOwner & InLeague): Promise<League>;
  members(leagueId: string, call?: AsOwner): AsyncGenerator<Member, void>;
  /** As the owner: makes the user a member, and bans or renames them. */
  updateMember(leagueId: string, userId: string, change?: MemberChange, call?: AsOwner): Promise<Member>;
  /** A league's results, or those of the user with the id `user`, the newest first and without cancelled games. */
  history(leagueId: string, call?: AsOwner & InLeague & { readonly user?: string }): AsyncGenerator<Result, void>;
  /** As the owner: takes a result out of the ratings, for good. */
  voidResult(leagueId: string, number: number, call?: AsOwner): Promise<Result>;
  /** A league's games under way, the newest first. */
  leagueGames(leagueId: string, call?: AsOwner & InLeague): AsyncGenerator<GameView, void>;
}

/** `own` has the client's keys, and `authorization` its create key. */
export function leagueCalls(transport: Transport, own: AsUser & InLeague, authorization?: string): LeagueCalls {
  const limit = MAX_LISTED;
  const asUser = ({ userKey = own.userKey, signal }: AsOwner) => ({ headers: { 'user-key': userKey }, signal });
  const withKeys = ({ userKey = own.userKey, leagueKey = own.leagueKey, signal }: AsOwner & InLeague) => ({
    headers: { 'user-key': userKey, ...leagueHeader(leagueKey) },
    signal,
  });

  return {
    async *results({ leagueKey = own.leagueKey, after: first, signal } = {}) {
      const headers = leagueHeader(leagueKey);
      // `null` is what a backend has stored before its first result.
      const read = (after = first ?? 0) => transport.send('GET /v1/results', { query: { after }, headers, signal });
      for await (const { results } of pages(read)) yield* results;
    },
    async *standings(id, { signal } = {}) {
      const read = (after?: string) =>
        transport.send('GET /v1/leagues/{id}/standings', { params: { id }, query: { limit, after }, signal });
      for await (const { standings } of pages(read)) yield* standings;
    },
    async standing(id, call = {}) {
      const request = { params: { id }, query: { limit: 1 }, ...asUser(call) };
      if (!request.headers['user-key']) throw new TypeError('A standing is one user\'s, so it needs a "userKey".');
      return (await transport.send('GET /v1/leagues/{id}/standings', request)).me;
    },
    league: (id, { signal } = {}) => transport.send('GET /v1/leagues/{id}', { params: { id }, signal }),
    updateLeague(id, body = {}, call = {}) {
      const { headers, signal } = withKeys(call);
      return transport.send('PATCH /v1/leagues/{id}', {
        params: { id },
        body,
        headers: { ...headers, authorization },
        signal,
      });
    },
    async *members(id, call = {}) {
      const read = (after?: string) =>
        transport.send('GET /v1/leagues/{id}/members', { params: { id }, query: { limit, after }, ...asUser(call) });
      for await (const { members } of pages(read)) yield* members;
    },
    updateMember: (id, user, body = {}, call = {}) =>
      transport.send('PATCH /v1/leagues/{id}/members/{user}', { params: { id, user }, body, ...asUser(call) }),
    async *history(id, { user, ...call } = {}) {
      const request = { params: { id }, ...withKeys(call) };
      const read = (after?: number) =>
        transport.send('GET /v1/leagues/{id}/results', { ...request, query: { user, limit, after } });
      for await (const { results } of pages(read)) yield* results;
    },
    voidResult: (id, number, call = {}) =>
      transport.send('PUT /v1/leagues/{id}/results/{number}/void', { params: { id, number }, ...asUser(call) }),
    async *leagueGames(id, call = {}) {
      const read = (after?: string) =>
        transport.send('GET /v1/leagues/{id}/games', { params: { id }, query: { limit, after }, ...withKeys(call) });
      for await (const { games } of pages(read)) yield* games;
    },
  };
}
