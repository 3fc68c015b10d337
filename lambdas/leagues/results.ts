import type { Result, ResultList } from '../../core/contract/answers.ts';
import { isExpired } from '../../core/rules/game.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import type { Context } from '../kernel/context.ts';
import { leagueIdFor } from '../kernel/secrets.ts';
import { settle } from '../kernel/settle.ts';
import type { Result as StoredResult } from '../store/formats/format-4.ts';
import type { Member } from '../store/formats/league.ts';

/** How many more results are read, if some have expired but are still stored. The page may then be short. */
const PAST_EXPIRED = 300;

export async function listResults(context: Context, { query, headers }: Request<'listResults'>): Promise<Answer> {
  const id = leagueIdFor(headers['league-key']);
  const { count } = await settle(context, id);
  const league = context.store.league(id);

  // One more than the page shows whether more follow.
  const wanted = query.limit + 1;
  const isLive = (result: StoredResult): boolean => !isExpired(result, context.now());
  const first = await league.results(query.after, count, wanted);
  const hasGaps = first.length === wanted && !first.every(isLive);
  const more = hasGaps ? await league.results(first.at(-1)?.number ?? count, count, PAST_EXPIRED) : [];
  const found = [...first, ...more].filter(isLive);
  const page = found.slice(0, query.limit);
  const last = found.length > query.limit ? page.at(-1) : more[PAST_EXPIRED - 1];

  // A page has up to 200 users, and one call reads 100.
  const keysAt = (index: number): string[] => page.flatMap(({ users }) => users[index]?.key ?? []);
  const members = new Map(
    (await Promise.all([0, 1].map((index) => league.members(keysAt(index))))).flatMap((each) => [...each]),
  );
  const list: ResultList = {
    league: { id },
    results: page.map((result) => viewOf(result, members)),
    next: last?.number ?? null,
  };
  return json(200, list);
}

/** Ids and names are kept only in the members, so erasing a user changes no result. */
function viewOf(result: StoredResult, members: ReadonlyMap<string, Member>): Result {
  const { number, game, winner, endedBy, moveCount, unrated } = result;
  const users = result.users.map(({ player, key, tag, before, after }) => {
    const standing = members.get(key)?.standing;
    const { id = null, name = null } = standing?.tag === tag ? standing : {};
    return { player, member: tag, id, name, before, after };
  });
  return { number, game, winner, endedBy, moveCount, endedAt: new Date(result.endedAt).toISOString(), unrated, users };
}
