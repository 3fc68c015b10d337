// Listing a league's results, and voiding one.
import type { ResultList, ResultPage } from '../../core/contract/answers.ts';
import { invalid } from '../../core/contract/parse.ts';
import { Rejection } from '../../core/contract/problems.ts';
import { isExpired } from '../../core/rules/game.ts';
import { type Answer, json } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import type { Context } from '../kernel/context.ts';
import { leaguesIn, memberKeyFor } from '../kernel/secrets.ts';
import { settle } from '../kernel/settle.ts';
import { untally } from '../kernel/tally.ts';
import { standingAt } from '../store/leagues/people.ts';
import { forbidden, mayRun, requireOwner, visitorOf } from './access.ts';
import { changeLeague } from './change.ts';
import { keysOf, pageOf, viewOf } from './result-pages.ts';

/** The oldest first, for a backend that handles each once. */
export async function listResults(context: Context, { query, headers }: Request<'listResults'>): Promise<Answer> {
  const [id, another] = leaguesIn(headers);
  if (!id || another) throw invalid('Each league numbers its own results, so send one key in "League-Key".');
  const league = await settle(context, id);
  const page = await pageOf(context, id, league, {
    limit: query.limit,
    read: (limit, after = query.after) => context.store.league(id).results.oldest({ after, last: league.count }, limit),
  });
  return json(200, { league: { id }, ...page } satisfies ResultList);
}

/** The newest first, for people. */
export async function listHistory(context: Context, request: Request<'listHistory'>): Promise<Answer> {
  const { params, query } = request;
  const visitor = visitorOf(request);
  const league = await settle(context, params.id);
  if (!mayRun(context, league, visitor) && !visitor.hasKey && !(query.user && query.user === visitor.user)) {
    throw forbidden('This needs the league\'s "League-Key", the "User-Key" of its owner, or your own id as "user".');
  }
  const { people, results } = context.store.league(params.id);
  const tag = query.user && standingAt(await people.one(memberKeyFor(query.user), league), context.now())?.tag;
  if (query.user && !tag) return json(200, { results: [], next: null } satisfies ResultPage);

  const page = await pageOf(context, params.id, league, {
    limit: query.limit,
    async read(limit, below = query.after ?? Infinity) {
      const last = Math.min(below - 1, league.count);
      // A user's results from before the histories are found by looking at everyone's.
      const unindexed = tag ? Math.min(league.indexedAfter, last) : last;
      const own = await results.newest({ after: unindexed, last }, limit, tag);
      const left = limit - own.length;
      return left > 0 ? [...own, ...(await results.newest({ after: 0, last: unindexed }, left))] : own;
    },
    isWanted: ({ unrated, users }) => unrated !== 'cancelled' && (!tag || users.some((user) => user.tag === tag)),
  });
  return json(200, page);
}

export async function voidResult(context: Context, request: Request<'voidResult'>): Promise<Answer> {
  const { id, number } = request.params;
  const visitor = visitorOf(request);
  const { people, results } = context.store.league(id);
  const voided = await changeLeague(context, id, async (league) => {
    requireOwner(context, league, visitor);
    const [result] = await results.newest({ after: number - 1, last: Math.min(number, league.count) }, 1);
    if (!result || isExpired(result, context.now())) {
      throw new Rejection('result_not_found', 'The league has no result with this number. It may have expired.');
    }
    const users = await people.each(keysOf(result), league);
    const [earlier] = await results.voidedAfter([number]);
    if (earlier) return { step: {}, answer: viewOf(result, users, earlier) };

    // After a restore, the league's count is no result's number.
    const [newest = result] = await results.newest({ after: number, last: league.count }, 1);
    const step = {
      settings: { ...league.settings, voided: league.settings.voided + 1 },
      voids: [{ number, after: newest.number }],
      people: untally(result, users, context.now()),
    };
    return { step, answer: viewOf(result, users, newest.number) };
  });
  return json(200, voided);
}
