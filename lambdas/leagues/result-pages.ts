// Pages of results that keep to a request's read units, whatever is stored.
import type { Result, ResultPage } from '../../core/contract/answers.ts';
import { isExpired } from '../../core/rules/game.ts';
import type { Context } from '../kernel/context.ts';
import type { Result as StoredResult } from '../store/formats/format-4.ts';
import type { League } from '../store/leagues/ledger.ts';
import type { Person } from '../store/leagues/people.ts';

/** How many more results are read if some are not wanted, or have expired but are still stored. */
const MORE_RESULTS = 300;

/** A page ends early where its members, roles and voids would be more items than this. Each costs a read unit. */
const MOST_ITEMS = 210;

export interface Listing {
  readonly limit: number;
  /** The next stored results, beyond the number `from` if that is given. */
  read(limit: number, from?: number): Promise<StoredResult[]>;
  isWanted?(result: StoredResult): boolean;
}

export async function pageOf(context: Context, id: string, league: League, listing: Listing): Promise<ResultPage> {
  const { limit, read, isWanted = () => true } = listing;
  const isShown = (result: StoredResult): boolean => !isExpired(result, context.now()) && isWanted(result);
  // One more than the page shows whether more follow.
  const first = await read(limit + 1);
  const hasGaps = first.length > limit && !first.every(isShown);
  const more = hasGaps ? await read(MORE_RESULTS, first.at(-1)?.number) : [];
  const found = [...first, ...more].filter(isShown);
  const page = affordable(found.slice(0, limit), league);
  const last = found.length > page.length ? page.at(-1) : more[MORE_RESULTS - 1];

  const { people, results } = context.store.league(id);
  const hasVoids = page.length > 0 && league.settings?.voided;
  const [users, voids] = await Promise.all([
    people.each(page.flatMap(keysOf), league),
    hasVoids ? results.voidedAfter(page.map(({ number }) => number)) : [],
  ]);
  return { results: page.map((result, at) => viewOf(result, users, voids[at] ?? null)), next: last?.number ?? null };
}

export const keysOf = ({ users }: StoredResult): string[] => users.map(({ key }) => key);

function affordable(results: readonly StoredResult[], { settings }: League): StoredResult[] {
  const users = new Set<string>();
  return results.filter((result, index) => {
    for (const key of keysOf(result)) users.add(key);
    return users.size * (settings ? 2 : 1) + (settings?.voided ? index : 0) <= MOST_ITEMS;
  });
}

/** Ids and names are kept only with the people, so erasing or renaming a user changes no result. */
export function viewOf(result: StoredResult, people: ReadonlyMap<string, Person>, voidedAfter: number | null): Result {
  const { number, game, winner, endedBy, moveCount, unrated } = result;
  const users = result.users.map(({ player, key, tag, before, after }) => {
    const { standing, role } = people.get(key) ?? {};
    const own = standing?.tag === tag ? standing : undefined;
    return { player, member: tag, id: own?.id ?? null, name: own ? (role?.name ?? own.name) : null, before, after };
  });
  const endedAt = new Date(result.endedAt).toISOString();
  return { number, game, winner, endedBy, moveCount, endedAt, unrated, voidedAfter, users };
}
