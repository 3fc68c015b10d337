// What the API lists about a league, as far as this browser's keys allow.
import type { Game, League, Member, Result } from '../../client/index.ts';
import type { StandingList } from '../../core/contract/answers.ts';
import { MAX_LISTED } from '../../core/contract/limits.ts';
import { seatsIn } from './games.ts';
import { checkOfferedKeys, readLeague } from './leagues.ts';
import { client, ifProblem, userIdOf } from './server.ts';
import { ME, recall, userKey, userKeys } from './storage.ts';

export interface Overview {
  readonly league: League;
  readonly standings: StandingList;
  /** The id of this browser's user. A browser that has only ever looked has none. */
  readonly user: string | undefined;
  /** The key with which this browser owns the league. It may be from before a link brought another. */
  readonly ownerKey: string | undefined;
  /** Those under way. They are for the owner, and for whoever has the league's link and isn't shut out. */
  readonly games: readonly Game[] | undefined;
}

const keysFor = (id: string, user = recall(ME, 'userKey')) => ({
  'user-key': user,
  'league-key': recall(id, 'league')?.key,
});

export async function overviewOf(id: string, signal: AbortSignal): Promise<Overview> {
  await checkOfferedKeys(signal);
  const isMember = recall(id, 'league') !== undefined;
  // A member needs an id, to be let into a closed league.
  if (isMember) userKey();
  const keys = userKeys();
  const request = { params: { id }, headers: keysFor(id), signal };
  const [league, standings, ...ids] = await Promise.all([
    readLeague(id, signal),
    client.request('GET /v1/leagues/{id}/standings', { ...request, query: { limit: MAX_LISTED } }),
    ...keys.map(userIdOf),
  ]);
  const ownerKey = keys[ids.indexOf(league.owner ?? '')];
  const listGames = () => client.request('GET /v1/leagues/{id}/games', { ...request, headers: keysFor(id, ownerKey) });
  const listed = isMember || ownerKey ? await listGames().catch(ifProblem) : undefined;
  if (listed instanceof Error && listed.code !== 'forbidden') throw listed;
  return { league, standings, user: ids[0], ownerKey, games: listed instanceof Error ? undefined : listed?.games };
}

export interface Listed<Item> {
  readonly items: readonly Item[];
  readonly hasMore: boolean;
}

/** A page can be short, so this reads on until it has `count`. But it leaves a long search to the next press of "More". */
async function collect<Item, Place>(
  count: number,
  read: (after?: Place) => Promise<[Item[], Place | null]>,
): Promise<Listed<Item>> {
  const items: Item[] = [];
  let after: Place | null | undefined;
  for (let pages = 0; after !== null && items.length < count && pages < count / 4; pages++) {
    const [found, next] = await read(after);
    items.push(...found);
    after = next;
  }
  return { items, hasMore: after !== null };
}

interface Wanted {
  readonly count: number;
  readonly ownerKey?: string;
  readonly signal: AbortSignal;
}

/** The newest first, and only those of `user` if that is given. */
export const resultsOf = (
  id: string,
  user: string | undefined,
  { count, ownerKey, signal }: Wanted,
): Promise<Listed<Result>> =>
  collect(count, async (after?: number) => {
    const request = { params: { id }, query: { user, after }, headers: keysFor(id, ownerKey), signal };
    const { results, next } = await client.request('GET /v1/leagues/{id}/results', request);
    return [results, next];
  });

export const membersOf = (id: string, { count, ownerKey, signal }: Wanted): Promise<Listed<Member>> =>
  collect(count, async (after?: string) => {
    const request = { params: { id }, query: { limit: MAX_LISTED, after }, headers: keysFor(id, ownerKey), signal };
    const { members, next } = await client.request('GET /v1/leagues/{id}/members', request);
    return [members, next];
  });

/** A player needs no league's key for that. Once the end of a game has been seen, the results have it. */
export async function ownResult(game: Game, league: string, signal: AbortSignal): Promise<Result | undefined> {
  const user = game.users.find(({ player }) => seatsIn(game.id).includes(player))?.id;
  const listed = user ? await resultsOf(league, user, { count: 1, signal }) : undefined;
  return listed?.items.find((result) => result.game === game.id);
}
